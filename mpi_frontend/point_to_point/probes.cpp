#include "calls/point_to_point.hpp"
#include "mpi_frontend/messaging/blocking.hpp"
#include "mpi_frontend/messaging/stall_inquiry.hpp"
#include "mpi_frontend/messaging/watcher.hpp"
#include "mpi_frontend/objects/unexpected_message.hpp"

namespace mpisim {
namespace {

/// A message that a matching probe has taken out of the queue. The default is MPI_MESSAGE_NO_PROC.
struct ProbedMessage {
  std::unique_ptr<UnexpectedMessage> message;
  Ref<Communicator> comm;
};

struct ProbedMessages : RankPart {
  HandleTable<ProbedMessage, HandleKind::message> table;
};

class Probe {
 public:
  Probe(Rank& rank, const Endpoint& from) : rank_(rank), from_(from) {}

  void wait() {
    do {
      wait_until(
          rank_, [&] { return look(); }, [&] { return describe(); });
    } while (!settle());
  }
  bool test() {
    return test_once(rank_, [&] { return look(); }) && settle();
  }

  void report(MPI_Status* status) const {
    if (found_ == nullptr) return Outcome{.source = MPI_PROC_NULL}.store(status);
    const Envelope& envelope = found_->arrival.envelope;
    Outcome{envelope.source, envelope.tag, envelope.size}.store(status);
  }

  MPI_Message take() {
    if (found_ == nullptr) return MPI_MESSAGE_NO_PROC;
    rank_.unexpected_messages.remove(*found_);
    return rank_.part<ProbedMessages>().table.add(
        {std::unique_ptr<UnexpectedMessage>(found_), from_.comm});
  }

 private:
  std::string describe() const {
    note_need(rank_, Need::Kind::message, from_);
    return "from " + from_.describe(rank_);
  }

  bool look() {
    if (from_.peer == MPI_PROC_NULL) return true;
    MatchEntry* entry = rank_.unexpected_messages.find_message(from_.accepted_label());
    found_ = static_cast<UnexpectedMessage*>(entry);
    return found_ != nullptr;
  }

  /// Lets a watcher choose another message than the one found. False if none is left after that.
  bool settle() {
    if (rank_.watcher == nullptr || found_ == nullptr) return true;
    const Label chosen = rank_.watcher->on_probe(from_.accepted_label());
    found_ = static_cast<UnexpectedMessage*>(rank_.unexpected_messages.find_message(chosen));
    return found_ != nullptr;
  }

  Rank& rank_;
  Endpoint from_;
  UnexpectedMessage* found_ = nullptr;
};

std::unique_ptr<Receive> receive_probed(Rank& rank, const TypedBuffer& buf, MPI_Message& handle) {
  std::unique_ptr<Receive> receive;
  if (handle == MPI_MESSAGE_NO_PROC) {
    receive = rank.make_request<Receive>(buf, Endpoint{rank.world, MPI_PROC_NULL});
    receive->start(rank);
  } else {
    auto& table = rank.part<ProbedMessages>().table;
    table.get(handle, "message");
    const auto [message, comm] = table.remove(handle);
    const Label& label = message->label;
    receive = rank.make_request<Receive>(buf, Endpoint{*comm, label.source, label.tag});
    receive->start_matched(rank, message->arrival);
  }
  handle = MPI_MESSAGE_NULL;
  return receive;
}

}  // namespace

void calls::probe(Rank& rank, int source, int tag, Communicator& comm, MPI_Status* status) {
  Probe search(rank, {comm, source, tag});
  search.wait();
  search.report(status);
}

void calls::iprobe(Rank& rank, int source, int tag, Communicator& comm, int& flag,
                   MPI_Status* status) {
  Probe search(rank, {comm, source, tag});
  flag = search.test();
  if (flag) search.report(status);
}

void calls::mprobe(Rank& rank, int source, int tag, Communicator& comm, MPI_Message& message,
                   MPI_Status* status) {
  Probe search(rank, {comm, source, tag});
  search.wait();
  search.report(status);
  message = search.take();
}

void calls::improbe(Rank& rank, int source, int tag, Communicator& comm, int& flag,
                    MPI_Message& message, MPI_Status* status) {
  Probe search(rank, {comm, source, tag});
  flag = search.test();
  if (flag) search.report(status);
  message = flag ? search.take() : MPI_MESSAGE_NULL;
}

void calls::mrecv(Rank& rank, const TypedBuffer& buf, MPI_Message& message, MPI_Status* status) {
  const std::unique_ptr<Receive> receive = receive_probed(rank, buf, message);
  wait_for(rank, *receive);
  if (rank.watcher != nullptr) rank.watcher->on_conclusion(*receive);
  receive->report(rank, status);
}

void calls::imrecv(Rank& rank, const TypedBuffer& buf, MPI_Message& message, MPI_Request& request) {
  request = rank.requests.add(receive_probed(rank, buf, message));
}

}  // namespace mpisim
