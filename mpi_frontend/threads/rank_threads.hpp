#pragma once

#include "mpi_frontend/messaging/completion.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

/// MPI_THREAD_MULTIPLE. Every call holds one lock, so the semantics need not know of threads: this
/// stands in for the rank's transport, and gives the lock up wherever a call waits for an arrival.
/// Whichever thread gets an arrival handles it, for all.
class RankThreads final : public RankPart, Transport, Completion {
 public:
  /// From now on, any threads may call at once.
  void begin(Rank& rank, CallLock& lock);

  /// What Rank holds about the current call, which belongs to one thread.
  struct CallState {
    CallSite site;
    const void* paused_task = nullptr;
  };
  CallState exchange_state(const CallState& state) const;

 private:
  Peer peer(RankId id) override { return below_->peer(id); }
  std::vector<int> nodes_of(RankId first, int count, int stride) override {
    return below_->nodes_of(first, count, stride);
  }
  void send_packet(RankId to, const Envelope& envelope, std::span<const std::byte> payload,
                   Cookie cookie) override {
    below_->send_packet(to, envelope, payload, cookie);
  }
  BulkTicket offer_bulk(RankId peer, std::span<std::byte> buffer, Cookie cookie) override {
    return below_->offer_bulk(peer, buffer, cookie);
  }
  void read_bulk(RankId from, BulkTicket ticket, std::span<std::byte> into,
                 Cookie cookie) override {
    below_->read_bulk(from, ticket, into, cookie);
  }
  void write_bulk(RankId to, BulkTicket ticket, std::span<const std::byte> data,
                  Cookie cookie) override {
    below_->write_bulk(to, ticket, data, cookie);
  }
  const Arrival& await(const WaitReason& reason) override;
  const Arrival* take() override { return below_->take(); }
  const Arrival* poll() override;

  void on_completion(Rank&) override {}

  Rank* rank_ = nullptr;
  Transport* below_ = nullptr;
  CallLock* lock_ = nullptr;
  Arrival nothing_{.completed = cookie()};  ///< Makes a wait look at its condition again.
};

}  // namespace mpisim
