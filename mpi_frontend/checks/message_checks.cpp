#include "mpi_frontend/checks/message_checks.hpp"

#include <fmt/core.h>

#include "mpi_frontend/checks/leftovers.hpp"
#include "mpi_frontend/world/backchannel.hpp"

namespace mpisim::checks {

InvolvedCall MessageChecks::Note::sender() const {
  return call.involved(fmt::format("sent {} with tag {}", signature.describe(), label.tag));
}

void MessageChecks::announce(const Send& send, const CallSite& site) {
  const Endpoint to = send.endpoint();
  std::string note;
  append_to_note(note, Note{NotedCall::of(rank_.id(), site),
                            send.serial(),
                            {to.comm.context_of(to.channel), to.comm.rank, to.tag},
                            signatures_.of(send.data())});
  rank_.job().backchannel()->send_note(to.comm.peers().id_of(to.peer), note);
}

void MessageChecks::check_match(const Receive& receive, const CallSite& site,
                                const Arrival& message) {
  const Notes::node_type taken = take_note(message.from, message.envelope.extra);
  if (taken.empty()) return;  // Its sender tried to cancel it after a matching probe had taken it.
  const Note& note = taken.mapped();
  const TypedBuffer room = receive.data();
  const auto receiver = [&] {
    return InvolvedCall::own(site, "has room for " + signatures_.of(room).describe());
  };
  if (note.signature.size() > room.size()) {
    truncated_ends_ = {receiver(), note.sender()};
    return;
  }
  const Likeness likeness =
      note.signature.compare(signatures_.of_start(*room.type, note.signature.size()));
  if (likeness != Likeness::same) {
    reporter_.report(type_mismatch(likeness, receiver(), note.sender()));
  }
}

void MessageChecks::forget(RankId sender, int serial) { take_note(sender, serial); }

void MessageChecks::report_unreceived() {
  fetch_notes();
  for (const auto& [key, note] : unmatched_) {
    // The receive may have been freed, which is allowed. If not, its request is reported.
    if (rank_.posted_receives.find_receive(note.label) != nullptr) continue;
    reporter_.report(unreceived_message(rank_, note.sender(), Severity::error));
  }
}

MessageChecks::Notes::node_type MessageChecks::take_note(RankId sender, int serial) {
  if (!unmatched_.contains({sender, serial})) fetch_notes();
  return unmatched_.extract({sender, serial});
}

void MessageChecks::fetch_notes() {
  for (const std::string& bytes : rank_.job().backchannel()->take_notes()) {
    std::string_view rest = bytes;
    Note note;
    take_from_note(rest, note);
    unmatched_[{note.call.rank, note.serial}] = note;
  }
}

}  // namespace mpisim::checks
