#pragma once

#include <string>
#include <vector>

namespace mpisim {

/// One program of a world, and how its ranks start.
struct Program {
  std::string command;  ///< As typed: a path, or a name to look up.
  std::vector<std::string> arguments;
  int ranks = 1;
  std::vector<std::string> environment;  ///< NAME=VALUE, on top of mpisim's own.
  std::string directory;                 ///< Empty: mpisim's own.
  std::string search_path;               ///< Folders, joined by ':', to try before PATH.
};

}  // namespace mpisim
