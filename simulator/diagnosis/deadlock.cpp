#include "simulator/diagnosis/deadlock.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "simulator/diagnosis/near_misses.hpp"
#include "simulator/diagnosis/open_collectives.hpp"

namespace mpisim {
namespace {

constexpr const char* collective_cure =
    "Every rank of a communicator must call its collectives, in the same order: look for one "
    "inside `if (rank == ...)`, or in a loop whose length differs.";

/// Most ranks of a deadlock only wait for its cause. Following the waits leads to it.
class DeadlockSearch {
 public:
  DeadlockSearch(const StalledJob& job, FindingEntry& entry)
      : job_(job), collectives_(job), entry_(entry) {}

  /// Words the entry, and gives the ranks at which the waits end.
  std::vector<RankId> run() {
    const auto start = std::ranges::find_if(job_, [](const StalledRank& rank) {
      return !rank.is_finished() || !rank.stall.needs.empty();
    });
    if (start == job_.end()) {
      blame_finalize();
      return {};
    }
    std::vector<RankId> suspects = follow_waits(start->id);
    collectives_.add_remarks(entry_);
    return suspects;
  }

 private:
  std::vector<RankId> follow_waits(RankId id) {
    std::vector<RankId> path;
    std::vector<bool> is_on_path(job_.size());
    while (!is_on_path[id]) {
      is_on_path[id] = true;
      path.push_back(id);
      const StalledRank* awaited = awaited_by(job_[id]);
      if (awaited == nullptr || awaited->is_finished()) {
        blame_dead_end(job_[id], awaited);
        return {id};
      }
      id = awaited->id;
    }
    path.erase(path.begin(), std::ranges::find(path, id));
    std::rotate(path.begin(), std::ranges::min_element(path), path.end());
    blame_cycle(path);
    return path;
  }

  /// Of several, one that can never be met says most.
  const Need* main_need(const StalledRank& rank) const {
    const Need* chosen = nullptr;
    for (const Need& need : rank.stall.needs) {
      if (need.peer == Need::any) continue;
      if (job_[need.peer].is_finished()) return &need;
      if (chosen == nullptr) chosen = &need;
    }
    return chosen;
  }

  const StalledRank* awaited_by(const StalledRank& rank) const {
    if (const OpenCollective* collective = collectives_.holding(rank)) {
      return collective->absent.empty() ? nullptr : &job_[collective->absent.front()];
    }
    const Need* need = main_need(rank);
    return need != nullptr ? &job_[need->peer] : nullptr;
  }

  void conclude(std::string what, std::string cure) {
    entry_.what = std::move(what);
    entry_.cure = std::move(cure);
  }

  void blame_finalize() {
    const auto outsider =
        std::ranges::find(job_, StalledRank::State::exited_without_mpi, &StalledRank::state);
    if (outsider == job_.end()) {
      return conclude("no rank can leave MPI_Finalize",
                      "Complete all communication before MPI_Finalize.");
    }
    conclude(fmt::format("MPI_Finalize waits for {}, which exited without calling MPI_Init",
                         outsider->name.text()),
             "Every process of a job must call MPI_Init and MPI_Finalize.");
  }

  void blame_dead_end(const StalledRank& rank, const StalledRank* awaited) {
    if (const OpenCollective* collective = collectives_.holding(rank))
      return blame_collective(*collective);
    const std::string who = rank.name.text();
    if (awaited == nullptr && rank.stall.needs.empty()) {
      return conclude(
          fmt::format("{} waits in {} for something that no rank does", who, rank.stall.call.name),
          "Check that the other side makes the matching call.");
    }
    if (awaited == nullptr) {
      return conclude(
          who + " waits for a message from any rank, but no rank sends one",
          "Every receive needs a send of its own: count both, and check the loop that receives.");
    }
    const char* fate =
        awaited->state == StalledRank::State::blocked  ? "has already called MPI_Finalize"
        : awaited->state == StalledRank::State::exited ? "has already exited"
                                                       : "exited without calling MPI_Init";
    conclude(fmt::format("{} waits for {}, which {}", who, awaited->name.text(), fate),
             cure_of_unmet(main_need(rank)->kind));
  }

  static const char* cure_of_unmet(Need::Kind kind) {
    if (kind == Need::Kind::message) {
      return "Every receive needs a send of its own: check that the conditions and the loops on "
             "both sides agree.";
    }
    if (kind == Need::Kind::receiver) {
      return "Every send needs a receive of its own: check that the conditions and the loops on "
             "both sides agree.";
    }
    return "Each MPI_Win_post needs its MPI_Win_start and MPI_Win_complete, and each lock its "
           "unlock.";
  }

  void blame_collective(const OpenCollective& collective) {
    const std::string name = collectives_.name_of(collective);
    if (!collective.absent.empty()) {
      const bool is_one = collective.absent.size() == 1;
      return conclude(fmt::format("{} waits for {}, which never {} it", name,
                                  name_ranks(job_, collective.absent), is_one ? "calls" : "call"),
                      collective_cure);
    }
    const StalledRank& first = job_[collective.inside.front()];
    for (const RankId id : collective.inside) {
      const StalledRank& other = job_[id];
      if (other.stall.call.name == first.stall.call.name) continue;
      return conclude(fmt::format("{} calls {} where {} calls {}", first.name.text(),
                                  first.stall.call.name, other.name.text(), other.stall.call.name),
                      "All ranks must make their collective calls in the same order; --check finds "
                      "the first that differs.");
    }
    conclude(
        fmt::format(
            "the ranks disagree about {}: each has made a collective call, but not the same", name),
        "All ranks must call the same collective, with the same root and matching counts; --check "
        "names the difference.");
  }

  void blame_cycle(const std::vector<RankId>& cycle) {
    const std::string first = job_[cycle.front()].name.text();
    if (cycle.size() == 1) {
      return conclude(first + " waits for itself",
                      "Check the peer's rank; a rank can send to itself only with MPI_Sendrecv, or "
                      "with MPI_Isend or MPI_Irecv first.");
    }
    if (cycle.size() == 2) {
      return conclude(
          fmt::format("{} and {} wait for each other", first, job_[cycle.back()].name.text()),
          cure_of_cycle(cycle));
    }
    conclude(fmt::format("{} ranks wait for each other in a cycle", cycle.size()),
             cure_of_cycle(cycle));
    constexpr std::size_t most_steps = 5;
    std::string steps;
    for (std::size_t index = 0; index < cycle.size(); ++index) {
      if (index < most_steps || index + 1 == cycle.size()) {
        steps += job_[cycle[index]].name.text() + " -> ";
      } else if (index == most_steps) {
        steps += "... -> ";
      }
    }
    entry_.remarks.push_back(fmt::format("cycle: {}{}, each waiting for the next", steps, first));
  }

  const char* cure_of_cycle(const std::vector<RankId>& cycle) const {
    const auto waiting_for = [&](Need::Kind kind) {
      return std::ranges::count_if(cycle,
                                   [&](RankId id) { return main_need(job_[id])->kind == kind; });
    };
    if (waiting_for(Need::Kind::window) > 0) {
      return "Take locks in the same order on all ranks, call MPI_Win_post before MPI_Win_start, "
             "and end an epoch before waiting for a rank that needs the window.";
    }
    if (waiting_for(Need::Kind::collective) > 0) {
      return "A collective may wait for all of its ranks: put it at the same point on each, with "
             "no rank waiting for what another does after it.";
    }
    if (waiting_for(Need::Kind::receiver) == std::ssize(cycle)) {
      return "A send may wait for its receive, as large ones do: use MPI_Sendrecv, or post "
             "MPI_Irecv before sending.";
    }
    return "Each of these ranks waits before it does what another needs: use MPI_Sendrecv, or let "
           "one of them send first.";
  }

  const StalledJob& job_;
  OpenCollectives collectives_;
  FindingEntry& entry_;
};

}  // namespace

FindingEntry diagnose_deadlock(const StalledJob& job, Time time, const CodeLocator& locate) {
  FindingEntry entry{.kind = "deadlock"};
  const std::vector<RankId> suspects = DeadlockSearch(job, entry).run();
  entry.what = fmt::format("deadlock at {} of simulated time: {}", format_time(time), entry.what);
  const std::vector<std::string> analysis = std::exchange(entry.remarks, {});
  add_parties(entry, job, suspects.empty() ? 0 : suspects.front(), locate);
  entry.remarks.insert(entry.remarks.end(), analysis.begin(), analysis.end());
  add_near_misses(entry, job, suspects, locate);
  return entry;
}

}  // namespace mpisim
