#pragma once

#include <deque>
#include <map>
#include <unordered_set>

#include "simulator/diagnosis/finding_log.hpp"
#include "simulator/diagnosis/stalled_job.hpp"
#include "simulator/kernel/rank_host.hpp"

namespace mpisim {

/// Gathers what the ranks of a simulation report or show, and writes it to the job's log.
class Diagnoser {
 public:
  Diagnoser(const std::string& log_path, const std::pmr::deque<SimulatedRank>& ranks,
            RankHost& host);

  /// Joins the finding to an earlier entry of the same fault, if there is one.
  void report(RankId reporter, const Finding& finding);
  FindingEntry entry_of(RankId reporter, const Finding& finding) const;
  void add(const FindingEntry& entry);
  bool has_found_error() const { return has_found_error_; }

  /// For when no event is left.
  FindingEntry deadlock(Time last_event) const;
  /// On the turn of a rank whose poll has just failed.
  StalledRank ask_poller(const SimulatedRank& rank) const;
  void warn_of_polling(std::vector<StalledRank> polls, Time duration);

 private:
  StalledJob ask_all() const;

  FindingLog log_;
  const std::pmr::deque<SimulatedRank>& ranks_;
  RankHost& host_;
  CodeLocator locate_;
  std::map<std::string, int> entry_of_fault_;
  std::unordered_set<std::uint64_t> listed_ranks_;  ///< By entry, party and rank.
  bool has_found_error_ = false;
};

}  // namespace mpisim
