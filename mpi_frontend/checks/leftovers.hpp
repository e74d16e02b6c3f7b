#pragma once

#include <unordered_map>

#include "mpi_frontend/checks/reporter.hpp"

// What a rank has left undone when all have called MPI_Finalize.

namespace mpisim::checks {

Finding unreceived_message(const Rank& rank, InvolvedCall sender, Severity severity);

/// Reports the messages that lie unmatched. Those of the program itself are left out under --check,
/// which knows more of them.
void report_unmatched_messages(Rank& rank, Reporter& reporter, bool is_checked);
/// Reports active requests, and under --check persistent ones at rest.
void report_requests(Rank& rank, Reporter& reporter, bool is_checked);

/// The handles that the program has been given and has not freed, but for requests and messages.
class OpenHandles {
 public:
  void add(int handle, const CallSite& site);
  void remove(int handle);
  void report(Reporter& reporter) const;

 private:
  /// An error handler has one handle, which must be freed as often as it was given out.
  std::unordered_multimap<int, CallSite> origins_;
};

}  // namespace mpisim::checks
