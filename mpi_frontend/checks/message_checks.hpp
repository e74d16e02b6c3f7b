#pragma once

#include <map>

#include "mpi_frontend/checks/notes.hpp"
#include "mpi_frontend/checks/reporter.hpp"
#include "mpi_frontend/messaging/receive.hpp"
#include "mpi_frontend/messaging/send.hpp"

namespace mpisim::checks {

/// Sends a note ahead of each of the program's messages, so that its receiver knows the types and
/// the call, and knows of the message even while it is under way.
class MessageChecks {
 public:
  MessageChecks(Rank& rank, Signatures& signatures, Reporter& reporter)
      : rank_(rank), signatures_(signatures), reporter_(reporter) {}

  void announce(const Send& send, const CallSite& site);
  void check_match(const Receive& receive, const CallSite& site, const Arrival& message);
  /// The receive and the send of the last match whose message was too long.
  const std::vector<InvolvedCall>& truncated_ends() const { return truncated_ends_; }
  /// For a message that its sender cancels.
  void forget(RankId sender, int serial);
  /// Once all ranks have called MPI_Finalize.
  void report_unreceived();

 private:
  struct Note {
    NotedCall call;
    int serial = 0;
    Label label;
    Signature signature;

    InvolvedCall sender() const;
  };
  using Notes = std::map<std::pair<RankId, int>, Note>;

  Notes::node_type take_note(RankId sender, int serial);
  void fetch_notes();

  Rank& rank_;
  Signatures& signatures_;
  Reporter& reporter_;
  Notes unmatched_;  ///< By sender and serial number.
  std::vector<InvolvedCall> truncated_ends_;
};

}  // namespace mpisim::checks
