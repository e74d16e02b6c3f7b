#pragma once

#include <functional>

#include "simulator/rank/pause.hpp"

namespace mpisim {

/// What a thread waits for outside MPI.
struct ThreadWait {
  const char* name = "";         ///< Of libc's function, for the report of a deadlock.
  const void* object = nullptr;  ///< Ended by ThreadScheduler::wake with this address.
  Time timeout = forever;

  /// Called when no `wake` can be missed any more. If true, there is no need to wait.
  std::function<bool()> last_try;
  /// A mutex that `last_try` unlocks.
  const void* unlocked = nullptr;
  /// Asked by any thread, whenever simulated time is about to pass.
  std::function<bool()> is_over;

  bool is_for_outside = false;  ///< Something other than the rank's threads may end it.
  bool can_be_cancelled = false;
  bool ends_at_signal = false;
};

enum class WaitEnd : std::uint8_t { woken, timeout, cancellation, signal };

}  // namespace mpisim
