#pragma once

#include "mpi_frontend/messaging/send.hpp"

namespace mpisim {

/// Copies the data and sends it in the background, if the attached buffer has room for it. Gives
/// the message's serial number.
int send_buffered(Rank& rank, const TypedBuffer& data, const Endpoint& to);

/// The request of MPI_Ibsend and MPI_Bsend_init, which is complete once the data is copied.
class BufferedSend final : public Send {
 public:
  using Send::Send;

  void start(Rank& rank) override { stand_in_for(rank, send_buffered(rank, data(), endpoint())); }
};

}  // namespace mpisim
