#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>

#include "mpi_frontend/world/transport.hpp"

namespace mpisim {

/// Wakes one process. Zeroed memory is a silent bell.
class alignas(64) Bell {
 public:
  /// Safe in a signal handler.
  void ring();
  /// Returns once it has been rung since the last return.
  void wait();

 private:
  enum State : std::uint32_t { silent, rung, slept_on };
  std::atomic<State> state_;
};

/// What the scheduler and all rank processes share. Just one of them runs at a time, so one buffer
/// serves all.
struct Turns {
  /// The environment variables that tell a rank where this is, and who it is.
  static constexpr const char* path_variable = "MPISIM_CHANNEL";
  static constexpr const char* rank_variable = "MPISIM_RANK_ID";
  /// Linux has no more process ids. Pages that no rank touches cost nothing.
  static constexpr RankId most_ranks = 1 << 22;

  pid_t scheduler_process;
  int core;  ///< Of the host, on which all take their turns.
  std::atomic<bool> scheduler_has_turn;
  Bytes length;
  Bell scheduler_bell;
  std::byte buffer[128 << 10];
  Bell rank_bells[most_ranks];
};

}  // namespace mpisim
