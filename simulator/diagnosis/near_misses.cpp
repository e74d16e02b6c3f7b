#include "simulator/diagnosis/near_misses.hpp"

#include <fmt/core.h>

#include <optional>

namespace mpisim {
namespace {

struct NearMiss {
  std::string text;
  const char* cure;
  const UnreceivedMessage& message;
};

bool has_peer(const Need& need, const UnreceivedMessage& message) {
  return need.peer == Need::any || need.peer == message.from;
}

bool has_tag(const Need& need, const UnreceivedMessage& message) {
  return need.tag == Need::any || need.tag == message.tag;
}

std::string other_communicator(const Need& need, const UnreceivedMessage& message) {
  const bool is_telling =
      !message.communicator.empty() && message.communicator != need.communicator;
  return is_telling ? message.communicator : "another communicator";
}

std::optional<NearMiss> find_mislabelled(const StalledJob& job, const StalledRank& receiver) {
  for (const Need& need : receiver.stall.needs) {
    for (const UnreceivedMessage& message : receiver.stall.unreceived) {
      if (need.kind != Need::Kind::message || message.is_collective || !has_peer(need, message)) {
        continue;
      }
      const std::string sender = job[message.from].name.text();
      if (need.context == message.context && !has_tag(need, message)) {
        return NearMiss{
            fmt::format("{} waits for tag {}, but {} sent it tag {}", receiver.name.text(),
                        need.tag, sender, message.tag),
            "Give the send and its receive the same tag, or receive in the order of the sends.",
            message};
      }
      if (need.context != message.context && has_tag(need, message)) {
        return NearMiss{
            fmt::format("{} waits on {}, but {} sent it tag {} on {}", receiver.name.text(),
                        need.communicator.empty() ? "one communicator" : need.communicator, sender,
                        message.tag, other_communicator(need, message)),
            "Give the send and its receive the same communicator: a duplicate is a different one.",
            message};
      }
    }
  }
  return std::nullopt;
}

/// As when only the root calls MPI_Bcast, and the others MPI_Recv. While the sender still waits in
/// its collective, the cycle says more.
std::optional<NearMiss> find_collective(const StalledJob& job, const StalledRank& receiver) {
  for (const Need& need : receiver.stall.needs) {
    for (const UnreceivedMessage& message : receiver.stall.unreceived) {
      const bool is_alike = need.kind == Need::Kind::message && need.context == message.context &&
                            has_peer(need, message);
      if (!is_alike || !message.is_collective || !job[message.from].is_finished()) continue;
      return NearMiss{
          fmt::format("{} waits for a send, but what {} sent it is part of a collective",
                      receiver.name.text(), job[message.from].name.text()),
          "A receive never matches a collective such as MPI_Bcast: make that call on "
          "every rank, or add the missing send.",
          message};
    }
  }
  return std::nullopt;
}

/// Such a message is often innocent, and the search is long, so this is for one suspect alone.
std::optional<NearMiss> find_misaddressed(const StalledJob& job, const StalledRank& receiver) {
  constexpr const char* cure =
      "Check that the receive's source and the send's destination name each other, and that no "
      "send is missing.";
  for (const Need& need : receiver.stall.needs) {
    if (need.kind != Need::Kind::message || need.peer == Need::any || need.peer == receiver.id) {
      continue;
    }
    const std::string start =
        fmt::format("{} waits for {}", receiver.name.text(), job[need.peer].name.text());
    const auto is_alike = [&](const UnreceivedMessage& message) {
      return !message.is_collective && message.context == need.context && has_tag(need, message);
    };
    for (const UnreceivedMessage& message : receiver.stall.unreceived) {
      if (!is_alike(message) || message.from == need.peer) continue;
      return NearMiss{fmt::format("{}, but the message with tag {} came from {}", start,
                                  message.tag, job[message.from].name.text()),
                      cure, message};
    }
    for (const StalledRank& other : job) {
      for (const UnreceivedMessage& message : other.stall.unreceived) {
        if (!is_alike(message) || message.from != need.peer || other.id == receiver.id) continue;
        return NearMiss{fmt::format("{}, which sent its message with tag {} to {}", start,
                                    message.tag, other.name.text()),
                        cure, message};
      }
    }
  }
  return std::nullopt;
}

/// A sender that is blocked in this very call is a party already.
void add_send(FindingEntry& entry, const StalledRank& sender, const InvolvedCall& send,
              const CodeLocator& locate) {
  if (send.caller == 0 || send.caller == sender.stall.call.caller) return;
  entry.parties.push_back({.ranks = RankSet::of(sender.name),
                           .call = send.name,
                           .frames = {Frame::of_call(locate(sender.id, send.caller))},
                           .notes = {send.note}});
}

}  // namespace

bool add_near_misses(FindingEntry& entry, const StalledJob& job,
                     const std::vector<RankId>& suspects, const CodeLocator& locate) {
  constexpr int most_shown = 3;
  int count = 0;
  const auto add = [&](const std::optional<NearMiss>& miss, bool decides_cure) {
    if (!miss) return;
    if (decides_cure && count == 0) entry.cure = miss->cure;
    if (count == 0) add_send(entry, job[miss->message.from], miss->message.sent_by, locate);
    if (++count <= most_shown) entry.remarks.push_back("near miss: " + miss->text);
  };
  std::vector<bool> is_suspect(job.size());
  for (const RankId id : suspects) {
    is_suspect[id] = true;
    add(find_mislabelled(job, job[id]), true);
  }
  if (count == 0 && !suspects.empty()) add(find_misaddressed(job, job[suspects.front()]), true);
  if (count == 0 && !suspects.empty()) add(find_collective(job, job[suspects.front()]), true);
  for (const StalledRank& rank : job) {
    if (!is_suspect[rank.id]) add(find_mislabelled(job, rank), false);
  }
  if (count > most_shown)
    entry.remarks.push_back(fmt::format("near miss: and {} more", count - most_shown));
  return count > 0;
}

}  // namespace mpisim
