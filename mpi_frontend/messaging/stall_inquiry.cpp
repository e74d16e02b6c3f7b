#include "mpi_frontend/messaging/stall_inquiry.hpp"

#include <fmt/core.h>

#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/messaging/truncation.hpp"
#include "mpi_frontend/objects/unexpected_message.hpp"
#include "mpi_frontend/rank/names.hpp"
#include "mpi_frontend/world/entry.hpp"

namespace mpisim {
namespace {

constexpr std::size_t most_unreceived_told = 16;
constexpr std::size_t most_communicators_told = 64;

struct Inquiry : RankPart {
  Stall* stall = nullptr;
};

Stall* stall_in_question(const Rank& rank) {
  const auto* inquiry = rank.find_part<Inquiry>();
  return inquiry != nullptr ? inquiry->stall : nullptr;
}

std::vector<const Communicator*> communicators_of(Rank& rank) {
  std::vector<const Communicator*> all{&rank.world};
  rank.communicators.for_each([&](int /*handle*/, const Ref<Communicator>& comm) {
    if (all.size() < most_communicators_told) all.push_back(comm.get());
  });
  return all;
}

/// The same on all of its ranks, so that they share a line.
std::string name_of_context(Rank& rank, ContextId context) {
  for (const Communicator* comm : communicators_of(rank)) {
    if (comm->context != context) continue;
    std::string name = object_name(rank, comm->handle);
    if (!name.empty()) return name;
    return comm->is_inter() ? "an intercommunicator"
                            : fmt::format("a communicator of size {}", comm->size());
  }
  return "";
}

void tell_of_rank(Rank& rank, Stall& stall) {
  stall.call = InvolvedCall::own(rank.call_site);
  for (const Communicator* comm : communicators_of(rank)) {
    stall.collectives.push_back({comm->context, comm->coming_collective_tag()});
  }
  for (const MatchEntry* entry = rank.unexpected_messages.entries().first();
       entry != nullptr && stall.unreceived.size() < most_unreceived_told; entry = entry->next) {
    const Label& label = entry->label;
    const Channel channel = channel_of(label.context);
    if (channel != Channel::program && channel != Channel::collective) continue;
    const ContextId context = label.context - static_cast<int>(channel);
    const Arrival& message = static_cast<const UnexpectedMessage*>(entry)->arrival;
    stall.unreceived.push_back({message.from, label.tag, context, name_of_context(rank, context),
                                sender_of(message), channel == Channel::collective});
  }
}

}  // namespace

void note_need(Rank& rank, Need::Kind kind, const Endpoint& other, const CallSite& started_by) {
  Stall* stall = stall_in_question(rank);
  if (stall == nullptr) return;
  const bool is_own_call = started_by.caller == rank.call_site.caller;
  const bool is_collective = other.channel == Channel::collective;
  stall->needs.push_back(
      {is_collective ? Need::Kind::collective : kind,
       other.peer >= 0 ? other.comm.peers().id_of(other.peer) : Need::any,
       other.tag == MPI_ANY_TAG ? Need::any : other.tag,
       is_collective ? other.comm.context : other.comm.context_of(other.channel),
       name_of_context(rank, other.comm.context),
       InvolvedCall::own(is_own_call || is_collective ? CallSite() : started_by)});
}

void note_start_of_collective(Rank& rank, const CallSite& started_by) {
  Stall* stall = stall_in_question(rank);
  if (stall == nullptr) return;
  for (Need& need : stall->needs) {
    if (need.kind != Need::Kind::collective || need.started_by.caller != 0) continue;
    need.started_by = InvolvedCall::own(started_by);
  }
}

void note_window_need(Rank& rank, RankId peer) {
  if (Stall* stall = stall_in_question(rank)) stall->needs.push_back({Need::Kind::window, peer});
}

void explain_wait(Rank& rank, const WaitReason& reason, Stall& stall) {
  tell_of_rank(rank, stall);
  rank.part<Inquiry>().stall = &stall;
  stall.details = reason.describe().substr(stall.call.name.size() + 1);
  rank.part<Inquiry>().stall = nullptr;
  // Which step of its algorithm a collective has reached would only distract.
  const bool is_in_collective = !stall.needs.empty() &&
                                stall.needs.front().started_by.caller == 0 &&
                                stall.needs.front().kind == Need::Kind::collective;
  if (!is_in_collective) return;
  const std::string& communicator = stall.needs.front().communicator;
  stall.details = communicator.empty() ? "" : "on " + communicator;
}

void explain_current_poll(Stall& stall) {
  Rank& rank = *current_rank;
  tell_of_rank(rank, stall);
  if (!stall.call.name.starts_with("MPI_Test")) return;
  rank.part<Inquiry>().stall = &stall;
  PendingList pending(rank);
  rank.requests.for_each([&](int /*handle*/, const auto& request) { pending.add(*request); });
  stall.details = pending.text();
  rank.part<Inquiry>().stall = nullptr;
}

}  // namespace mpisim
