#pragma once

#include <string>
#include <utility>
#include <vector>

#include "simulator/kernel/mailbox.hpp"

namespace mpisim {

/// The ranks of one MPI_COMM_WORLD: those that the job starts with, or those of one spawn.
struct SimulatedWorld {
  int number = 0;  ///< 0 for the first.
  RankId first = 0;
  std::vector<RankId> program_ends;  ///< For each program, the id after its last rank.
  std::string parent_port;
  std::vector<std::pair<Mailbox*, Cookie>> finalizing;
  Time latest_to_finalize{};

  int size() const { return program_ends.back() - first; }
  int program_number(RankId id) const;
};

}  // namespace mpisim
