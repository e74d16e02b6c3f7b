#include "mpi_frontend/native/solo_world.hpp"
#include "mpi_frontend/world/entry.hpp"

namespace mpisim {

World join_world() {
  // Never deleted, since exit handlers may call MPI_Finalize.
  static auto* const solo = new SoloWorld;
  return solo->world();
}

}  // namespace mpisim
