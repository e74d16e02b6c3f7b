#include "runtime/late_loading.hpp"

#include <link.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "simulator/system/object_file.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

bool has_joined = false;

int refuse_open_mpi(dl_phdr_info* library, std::size_t /*size*/, void* /*data*/) {
  if (!is_open_mpi_file(basename(library->dlpi_name))) return 0;
  std::fprintf(stderr,
               "mpisim: %s: it has loaded Open MPI (%s), and mpisim has MPICH's binary interface. "
               "Use the MPICH builds of the program and of its modules, or rebuild them with "
               "`mpisim cc`.\n",
               program_invocation_name, library->dlpi_name);
  std::_Exit(InputError::exit_status);
}

}  // namespace

void prepare_to_join() {
  if (has_joined) return;
  has_joined = true;
  dl_iterate_phdr(refuse_open_mpi, nullptr);
}

bool has_joined_job() { return has_joined; }

}  // namespace mpisim
