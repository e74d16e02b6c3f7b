#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <vector>

#include "mpi_frontend/native/real_call_lock.hpp"
#include "mpi_frontend/world/world.hpp"

namespace mpisim {

/// A world of one rank in real time, which can only send to itself. It is what a program gets when
/// it is started without mpisim.
class SoloWorld : public InterruptibleTransport, public Job, public Costs, public Clock {
 public:
  static constexpr int failure_status = 3;

  /// `self` chooses the protocols that the rank's messages take.
  explicit SoloWorld(Peer self = {.eager_limit = 64 * 1024, .remote_access = true}) : self_(self) {}
  virtual ~SoloWorld() = default;

  World world() { return {*this, *this, *this, *this, &call_lock_}; }

  Peer peer(RankId) override { return self_; }
  void send_packet(RankId to, const Envelope& envelope, std::span<const std::byte> payload,
                   Cookie cookie) override;
  BulkTicket offer_bulk(RankId peer, std::span<std::byte> buffer, Cookie cookie) override;
  void read_bulk(RankId from, BulkTicket ticket, std::span<std::byte> into, Cookie cookie) override;
  void write_bulk(RankId to, BulkTicket ticket, std::span<const std::byte> data,
                  Cookie cookie) override;
  const Arrival& await(const WaitReason& reason) override;
  const Arrival* await_or_interruption(const WaitReason& reason) override;
  void interrupt() override;
  const Arrival* take() override;
  const Arrival* poll() override { return take(); }

  Identity identity() override { return {}; }
  std::string host_name() override;
  void meet_to_finalize(Cookie cookie) override { complete(cookie); }
  void finalized() override {}
  [[noreturn]] void abort(int code) override;
  [[noreturn]] void fail(const std::string& message) override;
  SpawnResult spawn(const std::vector<SpawnRequest>& requests,
                    const std::string& parent_port) override;
  std::string parent_port() override { return {}; }
  bool publish(const std::string& name, const std::string& value) override;
  bool unpublish(const std::string& name) override;
  std::optional<std::string> look_up(const std::string& name) override;
  std::int64_t fetch_and_add(std::uint64_t counter, std::int64_t amount) override;

  void charge_local_work(Bytes) override {}
  void use_storage(Bytes, Cookie cookie) override { complete(cookie); }
  void catch_up() override {}

  Time now() override;
  void enter_call() override {}
  void leave_call() override {}

 private:
  struct Queued {
    Arrival arrival;
    std::vector<std::byte> payload;
  };

  void complete(Cookie cookie);

  Peer self_;
  RealCallLock call_lock_{*this};
  std::atomic<bool> is_interrupted_ = false;
  std::deque<Queued> queue_;
  Queued taken_;
  std::map<std::string, std::string> directory_;
  std::map<std::uint64_t, std::int64_t> counters_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace mpisim
