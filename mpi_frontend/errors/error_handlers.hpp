#pragma once

#include "mpi_frontend/rank/rank.hpp"

// The error handler calls of communicators, windows and files, in any language.

namespace mpisim {

MPI_Errhandler create_error_handler(Rank& rank, HandleKind object_kind,
                                    UserErrorHandler::Function function);
void set_error_handler(Rank& rank, ErrorSite& site, HandleKind object_kind, MPI_Errhandler handle);
/// The program may free the result once.
MPI_Errhandler get_error_handler(Rank& rank, const ErrorSite& site);
void call_error_handler(Rank& rank, ErrorSite& site, int code);

}  // namespace mpisim
