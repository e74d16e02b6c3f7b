#pragma once

#include "simulator/diagnosis/finding_entry.hpp"
#include "simulator/system/shared_memory.hpp"

namespace mpisim {

/// Takes findings from a job to `mpisim`. It lies in shared memory and only grows, so it can be
/// read while the job runs, and neither a crash nor an interrupt loses any.
class FindingLog {
 public:
  FindingLog();
  explicit FindingLog(const std::string& path);
  const std::string& path() const { return memory_.path(); }

  /// Gives the entry's number.
  int add(const FindingEntry& entry);
  /// One more rank for a party of an earlier entry.
  void add_rank(int entry, int party, int rank);

  /// Brings `entries` up to date with what was added since the last call.
  void read_into(std::vector<FindingEntry>& entries);

 private:
  struct Contents;
  bool append(const std::string& record, Bytes limit);

  SharedMemory memory_;
  Bytes read_ = 0;
};

}  // namespace mpisim
