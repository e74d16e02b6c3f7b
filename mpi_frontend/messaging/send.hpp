#pragma once

#include "mpi_frontend/messaging/transfer.hpp"

namespace mpisim {

enum class SendMode : std::uint8_t {
  standard,
  buffered,  ///< The copy that MPI_Bsend has made, which travels as a standard send does.
  // From here on, a send waits for its receive.
  synchronous,
  unbuffered,  ///< A standard send under --buffering none.
};

/// The short way of a standard send: if nothing would be left to wait for, sends without a request.
bool send_at_once(Rank& rank, const TypedBuffer& data, const Endpoint& to);

/// The sender's side of the eager and rendezvous protocols.
class Send : public Transfer {
 public:
  Send(const TypedBuffer& data, const Endpoint& to, SendMode mode = SendMode::standard)
      : Transfer(data, to), mode_(mode) {}

  /// Makes the next start send a copy of the data as it is now.
  void copy_data_aside(Rank& rank);

  void start(Rank& rank) override;
  void cancel(Rank& rank) override;
  bool delays_finalize() const override { return true; }
  std::string describe(Rank& rank) const override { return "a send " + describe_direction(rank); }
  std::string describe_direction(Rank& rank) const override;

  Bytes size() const { return data().size(); }
  SendMode mode() const { return mode_; }

  /// Takes a packet by which a receiver answers a send.
  static void on_answer(Rank& rank, const Arrival& answer);

  /// Names the message to its receiver, for cancelling it. 0 if none has been sent.
  int serial() const { return serial_; }

 protected:
  /// Completes at once, but lets `cancel` withdraw the message that another request has sent.
  void stand_in_for(Rank& rank, int serial);

 private:
  void on_completion(Rank& rank) override;
  std::span<std::byte> payload() const;

  SendMode mode_;
  int serial_ = 0;
  int awaited_events_ = 0;  ///< Completions of our cookie, and answers.
};

}  // namespace mpisim
