#include "simulator/diagnosis/finding_entry.hpp"

#include <algorithm>

namespace mpisim {

bool Frame::is_in_library(const std::string& start_of_name) const {
  return place.file.substr(place.file.rfind('/') + 1).starts_with(start_of_name);
}

bool Frame::is_in_system_library() const {
  constexpr const char* names[] = {"libmpisim", "libc.so",     "libm.so", "ld-linux", "libstdc++",
                                   "libgcc_s",  "libgfortran", "libasan", "libubsan", "vgpreload"};
  return place.file.empty() ||
         std::ranges::any_of(names, [this](const char* name) { return is_in_library(name); });
}

}  // namespace mpisim
