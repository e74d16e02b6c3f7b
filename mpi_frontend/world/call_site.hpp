#pragma once

namespace mpisim {

/// An MPI call, and where the program made it. Both pointers are of the calling rank's process.
struct CallSite {
  const char* name = "";  ///< Such as "MPI_Recv".
  /// Where the call returns to, or null. simulator/sources/ turns it into a file and a line.
  const void* caller = nullptr;
};

}  // namespace mpisim
