#pragma once

#include <map>
#include <set>

#include "experiments/report/run_profile.hpp"
#include "mpi_frontend/world/observer.hpp"

namespace mpisim {

/// A context and a rank. All parts of a split have one context, so only both name a communicator.
using Membership = std::pair<std::uint64_t, RankId>;

/// Of both groups.
std::vector<Membership> memberships_of(const CommunicatorNote& communicator);

/// Keeps the communicators of a run, with their names and their traffic.
class CommunicatorBook {
 public:
  void add_rank() { latest_.emplace_back(); }
  void describe(RankId teller, CommunicatorNote note);
  void count(RankId sender, std::uint64_t context, Bytes bytes) {
    if (latest_[sender].context != context) file_latest(sender, context);
    latest_[sender].traffic += {1, bytes};
  }

  void finish(RunProfile& profile);
  /// After that: in the order in which they were made, and each with a name.
  const std::vector<CommunicatorNote>& all() const { return communicators_; }

 private:
  /// What a rank has sent since it last changed communicators.
  struct Latest {
    std::uint64_t context = 0;
    Traffic traffic;
  };

  void file_latest(RankId rank, std::uint64_t next_context);

  std::vector<CommunicatorNote> communicators_;
  std::set<Membership> leaders_;  ///< The first rank of each group that is known.
  std::map<Membership, std::string> names_;
  std::map<Membership, Traffic> traffic_;
  std::vector<Latest> latest_;
};

}  // namespace mpisim
