#include "mpi_frontend/fortran/local_call.hpp"

#include "mpi_frontend/binding/c_call.hpp"
#include "mpi_frontend/io/file_handles.hpp"
#include "mpi_frontend/one_sided/window_handles.hpp"

namespace mpisim::fortran {
namespace {

ErrorSite& error_site_of(Rank& rank, int owner) {
  switch (kind_of_handle(owner)) {
    case HandleKind::window:
      return error_site_of_win(rank, owner);
    case HandleKind::file:
      return error_site_of_file(rank, file_of_handle(owner));
    default:
      return error_site_of_comm(rank, owner);
  }
}

}  // namespace

int as_local_call(const char* name, int owner, const std::function<void(Rank&)>& work) {
  CCall call(name, nullptr);
  try {
    work(call.enter_local());
    return MPI_SUCCESS;
  } catch (...) {
    call.keep_error();
  }
  return call.raise_error(error_site_of(call.rank(), owner));
}

}  // namespace mpisim::fortran
