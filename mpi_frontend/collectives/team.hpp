#pragma once

#include "mpi_frontend/collectives/rules.hpp"
#include "mpi_frontend/messaging/collective_call.hpp"
#include "mpi_frontend/operations/reduction.hpp"

namespace mpisim::collectives {

/// All that an algorithm can do: messages, and local work at its cost. Both ends know a message's
/// size, so an empty one is left out.
class Team {
 public:
  using AllDone = CollectiveCall::AllDone;

  explicit Team(CollectiveCall& call)
      : call_(call), rank_(call.rank()), size_(call.comm().peers().size()) {}

  int rank() const { return rank_; }
  /// Of the remote group, on an intercommunicator.
  int size() const { return size_; }
  RuleSet rules() const { return mpich_rules(); }

  void start_send(const TypedBuffer& data, int to) {
    if (data.size() > 0) call_.start_send(data, to);
  }
  void start_receive(const TypedBuffer& data, int from) {
    if (data.size() > 0) call_.start_receive(data, from);
  }
  /// Like the calls below, it awaits all that has been started.
  AllDone all_done() { return call_.all_done(); }

  AllDone send(const TypedBuffer& data, int to) {
    start_send(data, to);
    return all_done();
  }
  AllDone receive(const TypedBuffer& data, int from) {
    start_receive(data, from);
    return all_done();
  }
  AllDone exchange(const TypedBuffer& outgoing, int to, const TypedBuffer& incoming, int from) {
    start_send(outgoing, to);
    return receive(incoming, from);
  }
  AllDone swap(const TypedBuffer& outgoing, const TypedBuffer& incoming, int peer) {
    return exchange(outgoing, peer, incoming, peer);
  }
  /// Exchanges messages without data.
  AllDone signal(int to, int from) { return call_.exchange(nothing(), to, nothing(), from); }

  /// Does nothing if the two are one buffer, as in a call in place.
  void copy(const TypedBuffer& from, const TypedBuffer& to);

  /// `in` stands for the lower ranks.
  void combine(const Reduction& reduction, const TypedBuffer& in, const TypedBuffer& in_out) {
    if (in_out.size() == 0) return;
    reduction.apply(in.address, in_out.address, in_out.count);
    charge(in_out.size());
  }

  void charge(Bytes work) { call_.caller().costs().charge_local_work(work); }

 private:
  static TypedBuffer nothing() { return {}; }

  CollectiveCall& call_;
  int rank_;
  int size_;
};

}  // namespace mpisim::collectives
