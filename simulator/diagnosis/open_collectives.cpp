#include "simulator/diagnosis/open_collectives.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace mpisim {
namespace {

const Need* collective_need(const StalledRank& rank) {
  const std::vector<Need>& needs = rank.stall.needs;
  if (needs.empty() || needs.front().peer == Need::any) return nullptr;
  return needs.front().kind == Need::Kind::collective ? &needs.front() : nullptr;
}

}  // namespace

OpenCollectives::OpenCollectives(const StalledJob& job) : job_(job) {
  for (const StalledRank& rank : job) {
    const Need* need = collective_need(rank);
    if (need == nullptr) continue;
    OpenCollective& collective = collectives_[{need->context, need->tag}];
    collective.communicator = need->communicator;
    collective.inside.push_back(rank.id);
  }
  // Ranks may be many collectives apart, but only the earliest that one has missed can hold it.
  for (const StalledRank& rank : job) {
    for (const CollectiveCount& count : rank.stall.collectives) {
      const auto missed = collectives_.lower_bound({count.context, count.entered});
      if (missed != collectives_.end() && missed->first.first == count.context) {
        missed->second.absent.push_back(rank.id);
      }
    }
  }
  // Ranks give no counts once they have exited, nor for communicators that only MPI knows.
  for (auto& [key, collective] : collectives_) {
    std::vector<RankId>& absent = collective.absent;
    for (const RankId id : collective.inside) {
      const StalledRank& peer = job[collective_need(job[id])->peer];
      const bool has_count =
          std::ranges::count(peer.stall.collectives, key.first, &CollectiveCount::context) > 0;
      if (!has_count && holding(peer) != &collective) absent.push_back(peer.id);
    }
    std::ranges::sort(absent);
    absent.erase(std::unique(absent.begin(), absent.end()), absent.end());
  }
}

const OpenCollective* OpenCollectives::holding(const StalledRank& rank) const {
  const Need* need = collective_need(rank);
  return need != nullptr ? &collectives_.at({need->context, need->tag}) : nullptr;
}

std::string OpenCollectives::name_of(const OpenCollective& collective) const {
  const Stall& stall = job_[collective.inside.front()].stall;
  const InvolvedCall& start = stall.needs.front().started_by;
  const std::string& name = start.caller != 0 ? start.name : stall.call.name;
  return collective.communicator.empty() ? name : name + " on " + collective.communicator;
}

void OpenCollectives::add_remarks(FindingEntry& entry) const {
  int left = 3;
  for (const auto& [key, collective] : collectives_) {
    if (collective.absent.empty() || left-- <= 0) continue;
    entry.remarks.push_back(fmt::format("missing: {} never entered {}",
                                        name_ranks(job_, collective.absent), name_of(collective)));
  }
}

std::string name_ranks(const StalledJob& job, const std::vector<RankId>& ids) {
  std::map<int, RankSet> by_world;
  for (const RankId id : ids) {
    const RankName name = job[id].name;
    by_world.try_emplace(name.world, RankSet{name.world}).first->second.add(name.rank);
  }
  std::string text;
  for (const auto& [world, ranks] : by_world) text += (text.empty() ? "" : " and ") + ranks.text();
  return text;
}

}  // namespace mpisim
