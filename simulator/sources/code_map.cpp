#include "simulator/sources/code_map.hpp"

#include <fstream>
#include <sstream>

namespace mpisim {

CodeMap::CodeMap(const std::string& listing) {
  std::istringstream lines(listing);
  for (std::string line; std::getline(lines, line);) {
    // As in "7f00-7f80 r-xp 00026000 08:01 1234   /usr/lib/libc.so.6".
    std::istringstream fields(line);
    Region region;
    char dash = 0;
    std::string rights;
    fields >> std::hex >> region.start >> dash >> region.end >> rights >> region.place.offset;
    const std::size_t path = line.find('/');
    if (!fields || rights.find('x') == std::string::npos || path == std::string::npos) continue;
    region.place.file = line.substr(path);
    regions_.push_back(std::move(region));
  }
}

CodeMap CodeMap::of_process(pid_t process) {
  std::ostringstream listing;
  listing << std::ifstream("/proc/" + std::to_string(process) + "/maps").rdbuf();
  return CodeMap(listing.str());
}

CodePlace CodeMap::locate(std::uintptr_t address) const {
  for (const Region& region : regions_) {
    if (address < region.start || address >= region.end) continue;
    return {region.place.file, region.place.offset + (address - region.start)};
  }
  return {};
}

CodePlace ProcessCode::locate(pid_t process, std::uintptr_t address) {
  if (address == 0) return {};
  if (map_.locate(address).file.empty()) refresh(process);
  return map_.locate(address);
}

void ProcessCode::refresh(pid_t process) {
  CodeMap latest = CodeMap::of_process(process);
  if (!latest.empty()) map_ = std::move(latest);
}

}  // namespace mpisim
