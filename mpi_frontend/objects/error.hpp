#pragma once

#include <mpi_constants.h>

#include <functional>
#include <string>
#include <vector>

#include "mpi_frontend/containers/ref.hpp"
#include "mpi_frontend/objects/handle.hpp"
#include "mpi_frontend/world/finding.hpp"

namespace mpisim {

/// An error handler that the program made.
struct UserErrorHandler : Counted {
  /// Hides the language of the program's function. It gets the handle of the failing object.
  using Function = std::function<void(int object, int& code)>;

  Function function;
  HandleKind object_kind = HandleKind::communicator;
  MPI_Errhandler handle = MPI_ERRHANDLER_NULL;
  int handle_copies = 0;  ///< How many more times the program may free `handle`.
};

struct ErrorHandler {
  MPI_Errhandler predefined = MPI_ERRORS_ARE_FATAL;  ///< Unless there is a user's.
  Ref<UserErrorHandler> user;
};

/// What has an error handler: a communicator, a window or a file.
class ErrorSite : public Counted {
 public:
  int handle = 0;
  ErrorHandler error_handler;
};

/// The program misused MPI, or an operation failed. The binding hands this to an error handler.
///
/// Ranks may share a thread, so never use the transport inside a catch block.
struct MpiError {
  int error_class = MPI_ERR_OTHER;
  /// Without the call's name or a full stop, as in "dest is 9, but the ranks are 0 to 3".
  std::string message;
  Ref<ErrorSite> site;   ///< Set only if the call's arguments do not tell whose error it is.
  bool is_code = false;  ///< `error_class` is the very code that the call must return.
  // For the finding, should the handler be fatal. Without a cure it gets that of its class.
  std::string cure;
  std::vector<InvolvedCall> other_calls;  ///< Besides the one that fails.
};

/// Passes on the result of a function of the program's, such as "the copy callback".
void check_callback(int code, const char* callback);

}  // namespace mpisim
