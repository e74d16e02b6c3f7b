#pragma once

#include <set>
#include <string>

#include "mpi_frontend/checks/signature.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim::checks {

/// Hands a rank's findings to its job, each but once, however often a loop repeats the mistake.
class Reporter {
 public:
  explicit Reporter(Rank& rank) : rank_(rank) {}

  void report(const Finding& finding);

 private:
  Rank& rank_;
  std::set<std::string> reported_;
};

/// The finding for the two ends of a message whose likeness is not `same`.
Finding type_mismatch(Likeness likeness, InvolvedCall one, InvolvedCall other);

}  // namespace mpisim::checks
