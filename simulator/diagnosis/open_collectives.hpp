#pragma once

#include <map>

#include "simulator/diagnosis/stalled_job.hpp"

namespace mpisim {

/// A collective operation in which some ranks wait.
struct OpenCollective {
  std::string communicator;
  std::vector<RankId> inside;
  /// Those that have not entered it. For a file's or a window's, only those that are needed next.
  std::vector<RankId> absent;
};

class OpenCollectives {
 public:
  explicit OpenCollectives(const StalledJob& job);

  /// Null unless the rank waits for one.
  const OpenCollective* holding(const StalledRank& rank) const;
  /// Such as "MPI_Barrier on MPI_COMM_WORLD".
  std::string name_of(const OpenCollective& collective) const;
  /// Says of the first few who is missing.
  void add_remarks(FindingEntry& entry) const;

 private:
  using Key = std::pair<std::uint64_t, int>;  ///< The context and the tag.

  const StalledJob& job_;
  std::map<Key, OpenCollective> collectives_;
};

/// Such as "ranks 0-2". The ids ascend.
std::string name_ranks(const StalledJob& job, const std::vector<RankId>& ids);

}  // namespace mpisim
