#pragma once

#include "mpi_frontend/checks/collective_note.hpp"
#include "mpi_frontend/checks/reporter.hpp"

namespace mpisim::checks {

/// Compares what ranks have noted of one collective call. A difference that would make the call
/// hang or mix up its data ends the job.
class CollectiveComparison {
 public:
  CollectiveComparison(Rank& rank, const Communicator& comm, Reporter& reporter)
      : rank_(rank), comm_(comm), reporter_(reporter) {}

  /// In all respects. The two may be one.
  void compare(const CollectiveNote& one, const CollectiveNote& other);
  /// For an irregular call, whose notes have each been compared with the first.
  void compare_all(const std::vector<CollectiveNote>& notes);

 private:
  void compare_calls(const CollectiveNote& one, const CollectiveNote& other);
  void compare_arguments(const CollectiveNote& one, const CollectiveNote& other);
  void compare_in_place(const CollectiveNote& one, const CollectiveNote& other);
  void compare_flow(const CollectiveNote& sender, const CollectiveNote& receiver);
  /// For two ranks that must send, or receive, alike.
  void compare_side(const CollectiveNote& one, const CollectiveNote& other,
                    Shares CollectiveNote::*side, const char* verb);
  void report_shares(const Signature& first, const Signature& second, InvolvedCall one,
                     InvolvedCall other);
  [[noreturn]] void fail(const char* kind, const std::string& difference, const char* cure,
                         InvolvedCall one, InvolvedCall other);

  Rank& rank_;
  const Communicator& comm_;
  Reporter& reporter_;
};

}  // namespace mpisim::checks
