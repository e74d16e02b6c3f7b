#pragma once

#include <string>
#include <vector>

#include "support/quantities.hpp"

namespace mpisim {

/// What a program's file says of itself.
struct Executable {
  bool is_script = false;  ///< Then only `interpreter` is known.
  /// What follows #!, or the dynamic loader; empty for a static program or a library.
  std::string interpreter;
  std::vector<std::string> imports;
  Bytes writable_bytes = 0;
  bool contains_mpi = false;  ///< The code of MPICH or Open MPI is inside.

  /// Throws InputError for a file that this machine cannot run.
  static Executable read(const std::string& path);
};

}  // namespace mpisim
