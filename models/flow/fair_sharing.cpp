#include "models/flow/fair_sharing.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace mpisim {

FairSharing& load_fair_sharing(const std::filesystem::path& library_folder,
                               const FairSharing::Capacities& capacities) {
  void* library = dlopen((library_folder / "libmpisim_simgrid.so").c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  auto* entry =
      reinterpret_cast<decltype(&mpisim_fair_sharing)>(dlsym(library, "mpisim_fair_sharing"));
  return *entry(capacities);
}

}  // namespace mpisim
