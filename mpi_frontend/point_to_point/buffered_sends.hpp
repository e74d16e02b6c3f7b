#pragma once

#include "mpi_frontend/messaging/transfer.hpp"

namespace mpisim {

/// Copies the data and sends it in the background, if the attached buffer has room for it.
void send_buffered(Rank& rank, const TypedBuffer& data, const Endpoint& to);

/// The request of MPI_Ibsend and MPI_Bsend_init, which is complete once the data is copied.
class BufferedSend final : public Transfer {
 public:
  BufferedSend(const TypedBuffer& data, const Endpoint& to) : Transfer(data, to) {}

  void start(Rank& rank) override {
    send_buffered(rank, data(), endpoint());
    begin();
    on_completion(rank);
  }
  std::string describe(Rank& rank) const override {
    return "a buffered send " + describe_direction(rank);
  }
  std::string describe_direction(Rank& rank) const override {
    return "to " + endpoint().describe(rank);
  }

 private:
  void on_completion(Rank& rank) override { complete(rank); }
};

}  // namespace mpisim
