#pragma once

#include <string>
#include <vector>

#include "simulator/launch/installation.hpp"
#include "simulator/programs/executable.hpp"
#include "simulator/system/child_process.hpp"
#include "support/program.hpp"

namespace mpisim {

/// A program that was found, and that can run on our MPI.
struct CheckedProgram {
  Executable executable;
  std::vector<std::string> libraries;  ///< The names of all that it loads, indirectly too.
  /// How to start it, but for the preloading.
  ChildSetup setup;
};

/// Throws InputError, with the way to rebuild where that is the remedy.
CheckedProgram check_program(const Program& program, const Installation& installation);

/// The part of that which only looks the command up.
ChildSetup find_program(const Program& program);

}  // namespace mpisim
