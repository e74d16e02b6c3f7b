#pragma once

#include <string>

#include "mpi_frontend/datatypes/typed_buffer.hpp"
#include "mpi_frontend/messaging/completion.hpp"
#include "mpi_frontend/rank/observation.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

/// The other end of a message. `peer` and `tag` may be what MPI allows in a send or a receive.
struct Endpoint {
  Communicator& comm;
  int peer = MPI_PROC_NULL;
  int tag = 0;
  Channel channel = Channel::program;

  Label accepted_label() const { return {comm.context_of(channel), peer, tag}; }
  /// Such as "rank 1, tag 7, on MPI_COMM_WORLD".
  std::string describe(Rank& rank) const;
};

/// What a send and a receive have in common. It keeps its datatype and communicator alive.
class Transfer : public Request, public Completion {
 public:
  Endpoint endpoint() const { return {*comm_, peer_, tag_, channel_}; }
  TypedBuffer data() const { return {address_, count_, type_.get()}; }
  /// Such as "from rank 1, tag 7, on MPI_COMM_WORLD".
  virtual std::string describe_direction(Rank& rank) const = 0;

 protected:
  Transfer(const TypedBuffer& data, const Endpoint& other)
      : address_(data.address),
        count_(data.count),
        type_(data.type),
        comm_(other.comm),
        peer_(other.peer),
        tag_(other.tag),
        channel_(other.channel) {}

  /// For a trace. `peer` and `tag` are the message's own, where the endpoint has wildcards.
  [[gnu::cold]] void note(Rank& rank, MessageNote::Kind kind, int peer = 0, int tag = 0,
                          Bytes bytes = 0) const;

  /// The packed form of the data while it travels, if the buffer itself cannot serve.
  PooledBytes staging;

 private:
  const void* address_;
  Count count_;
  DatatypeRef type_;
  Ref<Communicator> comm_;
  int peer_;
  int tag_;
  Channel channel_;
};

}  // namespace mpisim
