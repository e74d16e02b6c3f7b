#pragma once

#include <unordered_map>

#include "mpi_frontend/checks/collective_buffers.hpp"
#include "mpi_frontend/checks/collective_note.hpp"

namespace mpisim::checks {

/// Compares each collective call with that of the first rank to make it. No rank waits for another,
/// so a difference is found even if it would keep all messages from meeting.
class CollectiveChecks {
 public:
  CollectiveChecks(Rank& rank, Signatures& signatures, Reporter& reporter)
      : rank_(rank), signatures_(signatures), reporter_(reporter) {}

  /// Gives the memory that the call uses. One with bad arguments is passed over, as it is about to
  /// fail.
  BufferUse check(int object, const CollectiveArguments& arguments);

 private:
  CollectiveNote note_of(const Communicator& comm, const CollectiveArguments& arguments,
                         const CollectiveBuffers& buffers);
  void meet_others(const Communicator& comm, const CollectiveNote& own);

  Rank& rank_;
  Signatures& signatures_;
  Reporter& reporter_;
  std::unordered_map<ContextId, std::uint64_t> calls_made_;
};

}  // namespace mpisim::checks
