// What a rank with threads says of itself after a deadlock.
#include <fmt/core.h>

#include <algorithm>

#include "simulator/hosts/process/threads/thread_scheduler.hpp"

namespace mpisim {
namespace {

const WaitReason* reason_of(const RankThread& thread) {
  return thread.parking != nullptr ? thread.parking->reason : nullptr;
}

std::string place_of(const RankThread& thread) {
  if (const WaitReason* reason = reason_of(thread)) return reason->describe();
  if (thread.parking != nullptr && thread.parking->wait != nullptr) {
    return thread.parking->wait->name;
  }
  if (thread.parking != nullptr && thread.parking->is_poll) return "a polling loop";
  if (thread.outside) return "a system call, for too long";
  return thread.is_in_runtime ? "a barrier" : "a lock";
}

}  // namespace

/// The first that waits in MPI, or else the first of all.
const RankThread& ThreadScheduler::spokesman() const {
  const auto in_mpi = std::ranges::find_if(threads_, reason_of);
  return in_mpi != threads_.end() ? *in_mpi : threads_.front();
}

std::string ThreadScheduler::describe_others() const {
  constexpr int most_shown = 4;
  std::string text;
  int others = 0;
  for (const RankThread& thread : threads_) {
    if (&thread == &spokesman() || thread.is_in_pool || ++others > most_shown) continue;
    text += fmt::format("; thread {} in {}", thread.number, place_of(thread));
  }
  if (others > most_shown) text += fmt::format("; and {} more threads", others - most_shown);
  return others > 0 ? fmt::format(" (thread {}){}", spokesman().number, text) : "";
}

std::string ThreadScheduler::describe() const { return place_of(spokesman()) + describe_others(); }

void ThreadScheduler::explain(Stall& stall) const {
  if (const WaitReason* reason = reason_of(spokesman())) {
    reason->explain(stall);
  } else {
    stall.call.name = place_of(spokesman());
  }
  stall.details += describe_others();
  if (stall.details.starts_with(' ')) stall.details.erase(0, 1);
}

}  // namespace mpisim
