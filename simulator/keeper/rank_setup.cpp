#include "simulator/keeper/rank_setup.hpp"

#include <dlfcn.h>

#include <algorithm>

#include "mpi_frontend/native/pmi/keeper_requests.hpp"
#include "simulator/programs/checked_program.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

/// A program from `mpisim cc` finds these before our library, which it still loads.
std::string mpich_libraries(const Executable& executable) {
  const bool calls_from_fortran = std::ranges::any_of(
      executable.imports, [](const std::string& name) { return name.starts_with("mpi_"); });
  // Debian's names, and then MPICH's own.
  for (const std::string stem : {"libmpich", "libmpi"}) {
    std::string names = stem + ".so.12";
    if (dlopen(names.c_str(), RTLD_LAZY | RTLD_LOCAL) == nullptr) continue;
    if (calls_from_fortran) names += ":" + stem + "fort.so.12";
    return names;
  }
  throw InputError("--native=mpich", "MPICH's library was not found",
                   "Install MPICH, or add its folder to LD_LIBRARY_PATH");
}

}  // namespace

Installation keepers_installation() {
  return {Installation::of_this_command().prefix.parent_path()};
}

ChildSetup native_setup(const Program& program, NativeTransport transport) {
  const std::filesystem::path libraries = keepers_installation().libraries();
  ChildSetup setup = find_program(program);
  setup.environment.set(native_variable, native_transport_names.at(static_cast<int>(transport)));
  if (transport == NativeTransport::mpich) {
    setup.environment.preload(
        libraries, "libmpisim_mpich_meter.so:" + mpich_libraries(Executable::read(setup.path)));
  } else {
    setup.preload_runtime(libraries);
  }
  return setup;
}

}  // namespace mpisim
