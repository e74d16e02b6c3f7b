#pragma once

#include "mpi_frontend/messaging/transfer.hpp"
#include "mpi_frontend/messaging/truncation.hpp"

namespace mpisim {

/// The receiver's side of the eager and rendezvous protocols.
class Receive final : public Transfer, private MatchEntry {
 public:
  Receive(const TypedBuffer& data, const Endpoint& from) : Transfer(data, from) {
    label = from.accepted_label();
  }

  void start(Rank& rank) override;
  /// Starts with a message that a probe has already taken out of the queue.
  void start_matched(Rank& rank, const Arrival& message);

  void cancel(Rank& rank) override;
  void report(Rank& rank, MPI_Status* status) override {
    outcome().store(status);
    if (is_truncated_) reject_truncation(rank, *this);
  }
  std::string describe(Rank& rank) const override {
    return "a receive " + describe_direction(rank);
  }
  std::string describe_direction(Rank& rank) const override;

  /// Gives a message, or a request to send one, to the oldest receive that wants it, or keeps it.
  static void on_message(Rank& rank, const Arrival& message);
  /// Which receive that would be, or null.
  static const Receive* posted_for(Rank& rank, const Arrival& message);
  /// Answers a sender that wants its message back.
  static void on_cancel(Rank& rank, const Arrival& request);
  /// Of the oldest posted receive and the start of a small buffer. Empty if there is none.
  static std::pair<Footprint, Footprint> footprints_of_oldest(const Rank& rank) {
    constexpr Bytes most_of_buffer = 1024;
    const auto* receive = static_cast<const Receive*>(rank.posted_receives.entries().first());
    if (receive == nullptr) return {};
    const TypedBuffer buffer = receive->data();
    if (buffer.size() > Transport::inline_limit) return {Footprint::of(*receive), {}};
    return {Footprint::of(*receive), {buffer.address, std::min(buffer.size(), most_of_buffer)}};
  }

 private:
  void accept(Rank& rank, const Arrival& message);
  void begin_bulk_transfer(Rank& rank, const Arrival& offer);
  void unpack(Rank& rank, std::span<const std::byte> packed);
  void on_completion(Rank& rank) override;
  void complete_with_message(Rank& rank);

  bool is_posted_ = false;
  bool is_truncated_ = false;
};

}  // namespace mpisim
