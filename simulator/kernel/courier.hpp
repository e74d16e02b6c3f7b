#pragma once

#include <vector>

#include "models/passage_times.hpp"
#include "models/socket_crossings.hpp"
#include "simulator/kernel/bulk_copier.hpp"
#include "simulator/kernel/event_queue.hpp"
#include "simulator/kernel/mailbox.hpp"
#include "simulator/totals.hpp"
#include "support/pool.hpp"

namespace mpisim {

class Recorder;

/// Takes messages from one rank's clock, through the network engine, to another's mailbox, and
/// charges both ends their overheads. Nothing here blocks: a send becomes a future event.
class Courier {
 public:
  Courier(const Fabric& fabric, SocketCrossings& sockets, NetworkEngine& engine, EventQueue& events,
          Totals& totals)
      : fabric_(fabric), sockets_(sockets), engine_(engine), events_(events), totals_(totals) {}

  /// In the order of their ids.
  void add(Mailbox& mailbox) {
    mailboxes_.push_back(&mailbox);
    nodes_.push_back(mailbox.node);
  }

  void record_with(Recorder& recorder) { recorder_ = &recorder; }

  Peer peer(const Mailbox& of, RankId id) const;
  void send_packet(Mailbox& sender, RankId to, const Envelope& envelope,
                   std::span<const std::byte> payload, Cookie cookie);
  void read_bulk(Mailbox& reader, RankId from, Bytes bytes, Cookie theirs, Cookie ours);
  void write_bulk(Mailbox& writer, RankId to, Bytes bytes, Cookie theirs, Cookie ours);
  void use_storage(Mailbox& user, Bytes bytes, Cookie cookie);
  Message& complete(Mailbox& mailbox, Cookie cookie, Time time, BulkCopier::Number last_copy = 0);

  /// A copy that is put off here is made by the end of the next bulk transfer that starts.
  BulkCopier& copier() { return copier_; }

  /// When its receiver has done with it.
  void recycle(Message& message);

 private:
  friend Message;

  Message& new_message(RankId sender, RankId receiver, Bytes bytes, Cookie completed);
  Message& new_bulk(RankId sender, RankId receiver, Bytes bytes, Cookie sent, Cookie received);
  void launch(Message& message, Mailbox& cause, Time time);
  void carried(Message& message, Time left, Time arrives);
  void foresee_arrival(const Message& message, Event::Distance distance) const;
  void arrive(Message& message, Time now);

  const Fabric& fabric_;
  SocketCrossings& sockets_;
  NetworkEngine& engine_;
  EventQueue& events_;
  Totals& totals_;
  Recorder* recorder_ = nullptr;
  std::vector<Mailbox*> mailboxes_;
  std::vector<NodeId> nodes_;  ///< Apart from the mailboxes, so that a send touches no other rank.
  Pool<Message> messages_;
  PassageTimes time_to_copy_;
  BulkCopier copier_;
};

}  // namespace mpisim
