#include "mpi_frontend/objects/handle.hpp"

#include <fmt/core.h>

#include <array>

#include "mpi_frontend/objects/error.hpp"

namespace mpisim {
namespace {

struct HandleFacts {
  const char* noun;
  int error_class;
  int null_handle;
  const char* null_name;
};

const HandleFacts& facts_of(HandleKind kind) {
  static constexpr std::array<HandleFacts, 11> facts{{
      {"communicator", MPI_ERR_COMM, MPI_COMM_NULL, "MPI_COMM_NULL"},
      {"group", MPI_ERR_GROUP, MPI_GROUP_NULL, "MPI_GROUP_NULL"},
      {"datatype", MPI_ERR_TYPE, MPI_DATATYPE_NULL, "MPI_DATATYPE_NULL"},
      {"file", MPI_ERR_FILE, 0, "MPI_FILE_NULL"},
      {"error handler", MPI_ERR_ARG, MPI_ERRHANDLER_NULL, "MPI_ERRHANDLER_NULL"},
      {"operation", MPI_ERR_OP, MPI_OP_NULL, "MPI_OP_NULL"},
      {"info object", MPI_ERR_INFO, MPI_INFO_NULL, "MPI_INFO_NULL"},
      {"window", MPI_ERR_WIN, MPI_WIN_NULL, "MPI_WIN_NULL"},
      {"attribute key", MPI_ERR_KEYVAL, MPI_KEYVAL_INVALID, "MPI_KEYVAL_INVALID"},
      {"message", MPI_ERR_REQUEST, MPI_MESSAGE_NULL, "MPI_MESSAGE_NULL"},
      {"request", MPI_ERR_REQUEST, MPI_REQUEST_NULL, "MPI_REQUEST_NULL"},
  }};
  return facts.at(static_cast<int>(kind) - 1);
}

}  // namespace

const char* noun_of(HandleKind kind) { return facts_of(kind).noun; }

void reject_handle(HandleKind expected, int handle, const char* argument) {
  const HandleFacts& facts = facts_of(expected);
  if (handle == facts.null_handle) {
    throw MpiError{facts.error_class, fmt::format("{} is {}", argument, facts.null_name)};
  }
  const bool was_made = handle < 0 && kind_of_handle(handle) == expected;
  throw MpiError{facts.error_class, fmt::format("{} is {:#x}, which is no valid {}{}", argument,
                                                static_cast<unsigned>(handle), facts.noun,
                                                was_made ? " (it may have been freed)" : "")};
}

void reject_further_handles(HandleKind kind) {
  throw MpiError{MPI_ERR_NO_MEM, fmt::format("every {} handle is in use: free those that are done",
                                             facts_of(kind).noun)};
}

}  // namespace mpisim
