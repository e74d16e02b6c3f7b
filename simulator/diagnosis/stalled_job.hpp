#pragma once

#include <vector>

#include "mpi_frontend/world/stall.hpp"
#include "simulator/diagnosis/finding_entry.hpp"

namespace mpisim {

struct StalledRank {
  enum class State : std::uint8_t { blocked, polling, exited, exited_without_mpi };

  /// Whether it will never send or receive again.
  bool is_finished() const { return state >= State::exited || stall.call.name == "MPI_Finalize"; }

  RankId id = 0;
  RankName name;
  State state = State::exited;
  Stall stall;
};

/// All ranks of a job that gets nowhere, by id.
using StalledJob = std::vector<StalledRank>;

/// Adds a party for each place at which ranks wait, and keeps the list short whatever the job's
/// size. The place of the `culprit` is never left out.
void add_parties(FindingEntry& entry, const std::vector<StalledRank>& ranks, RankId culprit,
                 const CodeLocator& locate);

}  // namespace mpisim
