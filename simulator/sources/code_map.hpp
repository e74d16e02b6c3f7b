#pragma once

#include <sys/types.h>

#include <vector>

#include "simulator/sources/code_place.hpp"

namespace mpisim {

/// Which files a process has loaded code from, and where, at one moment.
class CodeMap {
 public:
  CodeMap() = default;
  /// From lines in the form of /proc/PID/maps.
  explicit CodeMap(const std::string& listing);
  /// Empty if the process has ended.
  static CodeMap of_process(pid_t process);

  bool empty() const { return regions_.empty(); }
  CodePlace locate(std::uintptr_t address) const;

 private:
  struct Region {
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    CodePlace place;  ///< Of the start.
  };

  std::vector<Region> regions_;
};

/// Follows a process that may load more code, and may end.
class ProcessCode {
 public:
  /// Reads the process's map only if the last one lacks the address.
  CodePlace locate(pid_t process, std::uintptr_t address);
  /// Call this before the process ends, to locate addresses afterwards.
  void refresh(pid_t process);

 private:
  CodeMap map_;
};

}  // namespace mpisim
