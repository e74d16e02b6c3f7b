#include "mpi_frontend/errors/error_handlers.hpp"

#include <fmt/core.h>

#include "calls/errors.hpp"
#include "mpi_frontend/rank/error_codes.hpp"

namespace mpisim {
namespace {

struct ErrorHandlerHandles : RankPart {
  HandleTable<Ref<UserErrorHandler>, HandleKind::error_handler> table;
};

bool is_predefined_handler(MPI_Errhandler handle) {
  // MPI-4's MPI_ERRORS_ABORT, which prebuilt programs may use. Here it is fatal too.
  constexpr MPI_Errhandler errors_abort = 0x54000003;
  return handle == MPI_ERRORS_ARE_FATAL || handle == MPI_ERRORS_RETURN || handle == errors_abort;
}

MPI_Errhandler give_out_handle(Rank& rank, UserErrorHandler& handler) {
  if (handler.handle_copies++ == 0) {
    handler.handle = rank.part<ErrorHandlerHandles>().table.add(handler);
  }
  return handler.handle;
}

}  // namespace

MPI_Errhandler create_error_handler(Rank& rank, HandleKind object_kind,
                                    UserErrorHandler::Function function) {
  const auto handler = make_ref<UserErrorHandler>();
  handler->function = std::move(function);
  handler->object_kind = object_kind;
  return give_out_handle(rank, *handler);
}

void set_error_handler(Rank& rank, ErrorSite& site, HandleKind object_kind, MPI_Errhandler handle) {
  if (is_predefined_handler(handle)) {
    site.error_handler = {handle};
    return;
  }
  const auto& handler = rank.part<ErrorHandlerHandles>().table.get(handle, "errhandler");
  if (handler->object_kind != object_kind) {
    throw MpiError{MPI_ERR_ARG, "errhandler was made for another kind of object"};
  }
  site.error_handler.user = handler;
}

MPI_Errhandler get_error_handler(Rank& rank, const ErrorSite& site) {
  const ErrorHandler& handler = site.error_handler;
  if (handler.user) return give_out_handle(rank, *handler.user);
  return handler.predefined == no_handler_set ? MPI_ERRORS_ARE_FATAL : handler.predefined;
}

void call_error_handler(Rank& rank, ErrorSite& site, int code) {
  const std::string text = text_of_error(rank, code).value_or("no known error");
  invoke_error_handler(rank, site, code, rank.call_site,
                       {code, fmt::format("the program raised error {}: {}", code, text)});
}

void calls::comm_create_errhandler(Rank& rank, MPI_Comm_errhandler_function* comm_errhandler_fn,
                                   MPI_Errhandler& errhandler) {
  errhandler = create_error_handler(rank, HandleKind::communicator, [=](MPI_Comm comm, int& code) {
    comm_errhandler_fn(&comm, &code);
  });
}

void calls::comm_set_errhandler(Rank& rank, Communicator& comm, MPI_Errhandler errhandler) {
  set_error_handler(rank, comm, HandleKind::communicator, errhandler);
}

void calls::comm_get_errhandler(Rank& rank, Communicator& comm, MPI_Errhandler& errhandler) {
  errhandler = get_error_handler(rank, comm);
}

void calls::comm_call_errhandler(Rank& rank, Communicator& comm, int errorcode) {
  call_error_handler(rank, comm, errorcode);
}

void calls::errhandler_free(Rank& rank, MPI_Errhandler& errhandler) {
  if (!is_predefined_handler(errhandler)) {
    auto& table = rank.part<ErrorHandlerHandles>().table;
    if (--table.get(errhandler, "errhandler")->handle_copies == 0) table.remove(errhandler);
  }
  errhandler = MPI_ERRHANDLER_NULL;
}

}  // namespace mpisim
