#pragma once

#include <filesystem>

namespace mpisim {

/// Where mpisim's parts are. The build tree and an installation have the same shape.
struct Installation {
  std::filesystem::path prefix;

  /// The installation that the running `bin/mpisim` belongs to.
  static Installation of_this_command() {
    return {std::filesystem::canonical("/proc/self/exe").parent_path().parent_path()};
  }

  std::filesystem::path headers() const { return prefix / "include/mpisim"; }
  std::filesystem::path libraries() const { return prefix / "lib/mpisim"; }
  std::filesystem::path helpers() const { return prefix / "libexec/mpisim"; }
};

}  // namespace mpisim
