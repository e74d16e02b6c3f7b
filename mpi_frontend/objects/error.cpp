#include "mpi_frontend/objects/error.hpp"

#include <fmt/core.h>

namespace mpisim {

void check_callback(int code, const char* callback) {
  if (code == MPI_SUCCESS) return;
  throw MpiError{code, fmt::format("{} returned {}", callback, code), {}, true};
}

}  // namespace mpisim
