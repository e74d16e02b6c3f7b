#include "simulator/diagnosis/idle_polling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "simulator/diagnosis/near_misses.hpp"

namespace mpisim {
namespace {

/// A probe does not say what it looks for, so any message that lies waiting may be the one.
void add_unreceived(FindingEntry& entry, const StalledJob& job) {
  for (const StalledRank& rank : job) {
    const auto& unreceived = rank.stall.unreceived;
    const auto message = std::ranges::find(unreceived, false, &UnreceivedMessage::is_collective);
    if (message == unreceived.end()) continue;
    entry.remarks.push_back(
        fmt::format("not received: {} has a message from {} with tag {}, which it does not ask for",
                    rank.name.text(), job[message->from].name.text(), message->tag));
    return;
  }
}

}  // namespace

FindingEntry diagnose_idle_polling(StalledJob job, std::vector<StalledRank> polls, Time duration,
                                   const CodeLocator& locate) {
  FindingEntry entry{
      .kind = "polling",
      .severity = Severity::warning,
      .what = fmt::format("for {} of simulated time, all ranks have only polled or waited",
                          format_time(duration)),
      .cure =
          "If no count or timer ends these loops, this is a deadlock: press Ctrl-C, and look for "
          "the missing send.",
      .timing = FindingEntry::Timing::urgent};
  std::ranges::stable_sort(polls, {}, &StalledRank::id);
  std::vector<RankId> pollers;
  std::vector<StalledRank> all = job;
  for (const StalledRank& poll : polls) {
    if (pollers.empty() || pollers.back() != poll.id) pollers.push_back(poll.id);
    if (job[poll.id].stall.needs.empty()) job[poll.id] = poll;
  }
  all.insert(all.begin(), polls.begin(), polls.end());
  add_parties(entry, all, 0, locate);
  entry.remarks.emplace_back(
      "no message is under way, so nothing can ever arrive unless a rank leaves its loop");
  if (!add_near_misses(entry, job, pollers, locate)) add_unreceived(entry, job);
  return entry;
}

}  // namespace mpisim
