#pragma once

#include <memory>

#include "mpi_frontend/world/transport.hpp"
#include "simulator/system/last_words.hpp"

namespace mpisim {

/// From now on, this process notes in `words` where it crashes, and writes out its streams. Call it
/// on the main thread, near the top of its stack.
void watch_for_crash(LastWords& words, RankId rank);

/// Lets a further thread do the same when it overruns its stack. It is made and destroyed there.
class ThreadCrashWatch {
 public:
  ThreadCrashWatch();
  ThreadCrashWatch(const ThreadCrashWatch&) = delete;
  ~ThreadCrashWatch();

 private:
  std::unique_ptr<std::byte[]> signal_stack_;  ///< Null if a sanitizer has set one.
};

/// Whether it notes an exit too, as it must between MPI_Init and MPI_Finalize.
void watch_for_exit(bool wanted);

}  // namespace mpisim
