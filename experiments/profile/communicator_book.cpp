#include "experiments/profile/communicator_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mpisim {

std::vector<Membership> memberships_of(const CommunicatorNote& communicator) {
  std::vector<Membership> all;
  for (const auto* group : {&communicator.group, &communicator.remote_group}) {
    for (const auto& [first, count, stride] : *group) {
      for (int index = 0; index < count; ++index) {
        all.emplace_back(communicator.context, first + index * stride);
      }
    }
  }
  return all;
}

void CommunicatorBook::describe(RankId teller, CommunicatorNote note) {
  if (!note.name.empty()) names_[{note.context, teller}] = std::exchange(note.name, "");
  if (note.group.empty() || !leaders_.emplace(note.context, teller).second) return;
  if (!note.remote_group.empty()) leaders_.emplace(note.context, note.remote_group.front().first);
  communicators_.push_back(std::move(note));
}

void CommunicatorBook::file_latest(RankId rank, std::uint64_t next_context) {
  const Latest latest = std::exchange(latest_[rank], Latest{next_context});
  if (latest.traffic.messages > 0) traffic_[{latest.context, rank}] += latest.traffic;
}

void CommunicatorBook::finish(RunProfile& profile) {
  for (RankId rank = 0; rank < std::ssize(latest_); ++rank) file_latest(rank, 0);
  std::vector<CommunicatorProfile>& used = profile.communicators;
  int unnamed = 0;
  for (CommunicatorNote& each : communicators_) {
    const std::vector<Membership> members = memberships_of(each);
    Traffic sum;
    for (const Membership& member : members) {
      if (const auto sent = traffic_.find(member); sent != traffic_.end()) sum += sent->second;
      const auto name = each.name.empty() ? names_.find(member) : names_.end();
      if (name != names_.end()) each.name = name->second;
    }
    if (each.name.empty()) each.name = fmt::format("communicator {}", ++unnamed);
    if (sum.messages > 0) used.push_back({each.name, static_cast<int>(members.size()), sum});
  }

  constexpr std::size_t most = 100;
  std::ranges::stable_sort(used, std::greater(),
                           [](const CommunicatorProfile& each) { return each.traffic.bytes; });
  if (used.size() <= most) return;
  profile.aggregations.push_back(
      fmt::format("Of {} communicators, the {} with most bytes are listed.", used.size(), most));
  used.resize(most);
}

}  // namespace mpisim
