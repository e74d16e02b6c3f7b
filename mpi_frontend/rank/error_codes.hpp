#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

/// Stands for MPI_ERRORS_ARE_FATAL in MPI_COMM_WORLD until the program sets a handler there. As in
/// MPICH, communicators that have inherited it follow the world's later handlers.
inline constexpr MPI_Errhandler no_handler_set = MPI_ERRHANDLER_NULL;

/// The code that `call` returns for an error. It holds the class, and finds the message again for
/// as long as the error is among the rank's latest.
int record_error(Rank& rank, const char* call, const MpiError& error);

/// Both give nothing for a number that is no error code.
std::optional<int> class_of_error(Rank& rank, int code);
std::optional<std::string> text_of_error(Rank& rank, int code);

/// The program's own classes and codes lie above MPI_ERR_LASTCODE. Without a class, makes one.
int add_user_error(Rank& rank, std::optional<int> error_class);
/// False unless the code is the program's own.
bool set_user_error_text(Rank& rank, int code, std::string_view text);
/// MPI_LASTUSEDCODE, at an address that lasts.
int& last_used_error_code(Rank& rank);

/// Runs the site's error handler, and gives the code that the call then returns.
/// A fatal one ends the job with a finding about `call` and `error`.
int invoke_error_handler(Rank& rank, ErrorSite& site, int code, const CallSite& call,
                         const MpiError& error);

/// "MPI_Send: dest is 9, but the ranks are 0 to 3 (MPI_ERR_RANK)".
std::string describe_error(Rank& rank, const char* call, const MpiError& error);

}  // namespace mpisim
