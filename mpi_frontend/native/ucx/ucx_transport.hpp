#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <unordered_map>

#include "mpi_frontend/native/real_call_lock.hpp"
#include "mpi_frontend/native/ucx/background_progress.hpp"
#include "mpi_frontend/native/ucx/neighbour_rings.hpp"
#include "mpi_frontend/native/ucx/operations.hpp"
#include "mpi_frontend/native/ucx/ucx_worker.hpp"

namespace mpisim {

/// How to reach a rank.
struct Route {
  Peer peer;
  Medium medium = Medium::shm;
  std::string address;  ///< Of its worker for that medium.
  std::string rings_key;
  pid_t process = 0;
};

/// What a transport needs from the job.
class Surroundings {
 public:
  virtual Route route_to(RankId id) = 0;
  /// Whether there are now more ranks than cores.
  virtual bool is_crowded() = 0;
  [[noreturn]] virtual void lose_contact(const std::string& cause) = 0;

 protected:
  ~Surroundings() = default;
};

/// Packets and bulk transfers as UCX's active messages. A peer is connected on first use.
class UcxTransport final : public InterruptibleTransport {
 public:
  UcxTransport(RankId own_id, Surroundings& surroundings);

  /// Gives the address at which peers reach us by that medium.
  std::string open(Medium medium, bool stays_on_this_node);
  /// For a rank that will spin, once shared memory is open. Gives its peers' `rings_key`.
  std::string open_rings(const Identity& own);

  Peer peer(RankId id) override { return link_to(id).route.peer; }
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
  const Arrival* poll() override;

  void complete(Cookie cookie);
  /// Completes `cookie` once `is_over()`, which is asked whenever `descriptor` may be readable.
  void complete_when(int descriptor, std::function<bool()> is_over, Cookie cookie);
  /// Returns when all that was sent has left this process.
  void flush();
  /// For a counter that `home` keeps. That rank answers while it is inside MPI.
  std::int64_t fetch_and_add(RankId home, std::uint64_t counter, std::int64_t amount);

  /// Decides again whether to wait by spinning or by sleeping.
  void reconsider_waiting() { sleeps_ = surroundings_.is_crowded(); }
  bool sleeps() const { return sleeps_; }
  std::int64_t messages_sent() const { return messages_; }
  std::int64_t bytes_sent() const { return bytes_; }

 private:
  struct Link {
    Route route;
    ucp_ep_h packets = nullptr;
    ucp_ep_h bulk = nullptr;
    RingWriter ring;
    bool copies_directly = false;  ///< Whether the kernel lets us at the peer's memory.
  };
  /// A worker, as its callbacks know it.
  struct Port {
    UcxWorker worker;
    UcxTransport& transport;
  };
  struct Watch {
    int descriptor;
    std::function<bool()> is_over;
    Cookie cookie;
  };
  class Visit;

  Link& link_to(RankId id) {
    const bool is_known = id < std::ssize(links_) && links_[id];
    return is_known ? *links_[id] : add_link(id);
  }
  [[gnu::noinline]] Link& add_link(RankId id);
  UcxWorker& worker_for(Medium medium);
  ucp_ep_h connected(Link& link, ucp_ep_h& endpoint) {
    if (endpoint == nullptr) connect(link, endpoint);
    return endpoint;
  }
  [[gnu::noinline]] void connect(Link& link, ucp_ep_h& endpoint);
  void count_message(Bytes size);
  void send_errand(RankId to, Errand errand);
  [[gnu::noinline]] void run_errand(const Errand& errand);

  // In bulk_transfers.cpp.
  enum class Direction { read, write };
  bool copy_directly(RankId peer, Direction direction, BulkTicket ticket,
                     std::span<const std::byte> ours);
  void send_bulk(RankId to, BulkTicket ticket, std::span<const std::byte> data, Cookie cookie);
  static ucs_status_t on_bulk(void* port, const void* header, std::size_t header_size, void* data,
                              std::size_t size, const ucp_am_recv_param_t* facts);

  bool progress_workers();
  bool progress();
  template <class Condition>
  void progress_until(const Condition& is_done);
  void rest(unsigned idle_turns);
  [[gnu::noinline]] void sleep();
  static ucs_status_t on_packet(void* port, const void* header, std::size_t header_size, void* data,
                                std::size_t size, const ucp_am_recv_param_t* facts);
  static ucs_status_t on_errand(void* port, const void* header, std::size_t header_size, void* data,
                                std::size_t size, const ucp_am_recv_param_t* facts);

  RankId own_id_;
  Surroundings& surroundings_;
  std::vector<std::unique_ptr<Port>> ports_;
  std::vector<std::unique_ptr<Link>> links_;  ///< By id.
  Inbox inbox_;
  NeighbourRings rings_;
  Operations operations_{inbox_};
  std::deque<Errand> errands_;  ///< They may connect or send, which a callback must not.
  BackgroundProgress background_;
  std::optional<Watch> watch_;
  std::atomic<bool> is_interrupted_ = false;
  std::atomic<bool> is_asleep_ = false;
  int interruptions_ = -1;  ///< An eventfd, from the first wait that can be interrupted.

  bool sleeps_ = false;
  unsigned ring_turns_ = 0;
  std::unordered_map<std::uint64_t, std::int64_t> counters_;
  std::optional<std::int64_t> former_value_;
  std::int64_t messages_ = 0;
  std::int64_t bytes_ = 0;
};

/// Brackets every use of the transport by the rank.
class UcxTransport::Visit {
 public:
  explicit Visit(UcxTransport& transport) : transport_(transport) {
    transport_.background_.enter();
  }
  Visit(const Visit&) = delete;
  ~Visit() { transport_.background_.leave(transport_.operations_.any_is_pending()); }

 private:
  UcxTransport& transport_;
};

}  // namespace mpisim
