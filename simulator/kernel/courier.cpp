#include "simulator/kernel/courier.hpp"

#include "models/message_costs.hpp"
#include "simulator/kernel/recorder.hpp"
#include "support/folded_memory.hpp"

namespace mpisim {
namespace {

void prefetch_start(const std::byte* payload, Bytes size) {
  constexpr Bytes most = 1024;  // The processor foresees the rest.
  if (size > Message::inline_payload) Footprint{payload, std::min(size, most)}.prefetch();
}

}  // namespace

[[gnu::flatten]] void Message::happen(Time now) {
  if (stage == Stage::travelling) {
    courier.engine_.carry(*this, now);
  } else {
    courier.arrive(*this, now);
  }
}

void Message::foresee(Distance distance) const {
  if (stage == Stage::arriving) courier.foresee_arrival(*this, distance);
}

void Message::carried(Time left, Time arrives) { courier.carried(*this, left, arrives); }

Peer Courier::peer(const Mailbox& of, RankId id) const {
  const MessageCosts& costs = fabric_.costs_between(of.node, nodes_[id]);
  return {nodes_[id], costs.eager_limit, costs.remote_access};
}

void Courier::send_packet(Mailbox& sender, RankId to, const Envelope& envelope,
                          std::span<const std::byte> payload, Cookie cookie) {
  Message& packet = new_message(sender.id, to, payload.size(), no_cookie);
  if (!is_folded(payload.data())) {
    if (const Message* next = messages_.next())
      prefetch_start(next->payload.data(), payload.size());
    packet.payload.assign(payload.data(), payload.data() + payload.size());
    payload = {packet.payload.data(), packet.payload.size()};
  }
  packet.arrival.from = sender.id;
  packet.arrival.envelope = envelope;
  packet.arrival.payload = payload;
  sender.packet_order.sent(packet);
  ++sender.packets_under_way;
  if (!envelope.control) totals_.count_message(payload.size());

  const Time copy = time_to_copy_(packet.costs->copy_bandwidth, payload.size());
  packet.receive_cost = packet.costs->receive_overhead + copy;
  const Time start = sender.clock;
  sender.advance(packet.costs->send_overhead + copy);
  if (recorder_ != nullptr) [[unlikely]] {
    recorder_->sent_packet(sender, packet, start, copy);
  }
  const bool is_small = cookie == no_cookie && payload.size() <= Transport::inline_limit;
  if (is_small && events_.next_time() > sender.clock) {
    // Its event would be the next one, and nothing waits for it to leave.
    packet.precedence = sender.next_precedence();
    return engine_.carry(packet, sender.clock);
  }
  launch(packet, sender, sender.clock);
  if (cookie == no_cookie) return;

  const Bytes room = fabric_.costs_between(packet.from, packet.to).send_buffer;
  packet.buffered = sender.bytes_buffered + payload.size() <= room;
  if (packet.buffered) {
    sender.bytes_buffered += payload.size();
    complete(sender, cookie, sender.clock);
  } else {
    packet.sender_cookie = cookie;
  }
}

void Courier::read_bulk(Mailbox& reader, RankId from, Bytes bytes, Cookie theirs, Cookie ours) {
  Message& bulk = new_bulk(from, reader.id, bytes, theirs, ours);
  // The request to read, and the word that it is over, pass between the adapters alone.
  const Time one_way = fabric_.costs_between(bulk.to, bulk.from).segments.front().latency +
                       fabric_.path(bulk.to, bulk.from).latency;
  bulk.sender_delay = one_way;
  const Time start = reader.clock;
  reader.advance(bulk.costs->send_overhead);
  if (recorder_ != nullptr) recorder_->sent_bulk(reader, bulk, start, reader.clock + one_way);
  launch(bulk, reader, reader.clock + one_way);
}

void Courier::write_bulk(Mailbox& writer, RankId to, Bytes bytes, Cookie theirs, Cookie ours) {
  Message& bulk = new_bulk(writer.id, to, bytes, ours, theirs);
  const Time start = writer.clock;
  writer.advance(bulk.costs->send_overhead);
  if (recorder_ != nullptr) recorder_->sent_bulk(writer, bulk, start, writer.clock);
  launch(bulk, writer, writer.clock);
}

void Courier::use_storage(Mailbox& user, Bytes bytes, Cookie cookie) {
  static constexpr CostSegment no_protocol_costs{};
  Message& operation = new_message(user.id, user.id, bytes, cookie);
  operation.to = storage_node;
  operation.costs = &no_protocol_costs;
  if (recorder_ != nullptr) recorder_->used_storage(user, operation);
  launch(operation, user, user.clock);
}

Message& Courier::complete(Mailbox& mailbox, Cookie cookie, Time time,
                           BulkCopier::Number last_copy) {
  Message& completion = new_message(mailbox.id, mailbox.id, 0, cookie);
  completion.last_copy = last_copy;
  completion.stage = Message::Stage::arriving;
  launch(completion, mailbox, time);
  return completion;
}

void Courier::recycle(Message& message) {
  if (message.payload.capacity() > Transport::inline_limit) {
    std::destroy_at(&message.payload);
    std::construct_at(&message.payload);
  }
  messages_.release(message);
}

Message& Courier::new_message(RankId sender, RankId receiver, Bytes bytes, Cookie completed) {
  Message& message = messages_.acquire(*this);
  message.sender = sender;
  message.receiver = receiver;
  message.from = nodes_[sender];
  message.to = nodes_[receiver];
  message.bytes = bytes;
  message.costs = &segment_for(
      sockets_.matter() ? sockets_.costs_between(sender, message.from, receiver, message.to)
                        : fabric_.costs_between(message.from, message.to),
      bytes);
  message.links_crossed = 0;
  message.stage = Message::Stage::travelling;
  message.behind_another = message.buffered = false;
  message.next = nullptr;
  message.sender_cookie = no_cookie;
  message.sender_delay = message.receive_cost = {};
  message.arrival.completed = completed;
  message.arrival.payload = {};
  return message;
}

Message& Courier::new_bulk(RankId sender, RankId receiver, Bytes bytes, Cookie sent,
                           Cookie received) {
  Message& bulk = new_message(sender, receiver, bytes, received);
  bulk.sender_cookie = sent;
  bulk.last_copy = copier_.latest();
  bulk.receive_cost = bulk.costs->receive_overhead;
  totals_.count_message(bytes);
  return bulk;
}

void Courier::launch(Message& message, Mailbox& cause, Time time) {
  message.precedence = cause.next_precedence();
  events_.schedule(time, message.precedence, message);
}

void Courier::carried(Message& message, Time left, Time arrives) {
  if (recorder_ != nullptr) [[unlikely]] {
    recorder_->carried(message, left, arrives);
  }
  if (message.buffered) mailboxes_[message.sender]->bytes_buffered -= message.bytes;
  if (message.sender_cookie != no_cookie) {
    const Time heard = left + message.sender_delay;
    Message& completion =
        complete(*mailboxes_[message.sender], message.sender_cookie, heard, message.last_copy);
    if (recorder_ != nullptr) recorder_->released(completion, message, heard);
  }
  message.stage = Message::Stage::arriving;
  events_.schedule(arrives, message.precedence, message);
}

void Courier::foresee_arrival(const Message& message, Event::Distance distance) const {
  const Mailbox* receiver = mailboxes_[message.receiver];
  const Mailbox* sender = mailboxes_[message.sender];
  if (distance == Event::Distance::near) {
    sender->packet_order.footprint_for(message.receiver).prefetch();
    return receiver->expect_mail();
  }
  Footprint{receiver, Mailbox::prefetched_bytes}.prefetch();
  Footprint{sender, sizeof(Mailbox)}.prefetch();
  prefetch_start(message.arrival.payload.data(), message.arrival.payload.size());
}

void Courier::arrive(Message& message, Time now) {
  message.stage = Message::Stage::held;
  if (message.behind_another) return;
  Mailbox& receiver = *mailboxes_[message.receiver];
  for (Message* due = &message; due != nullptr && due->stage == Message::Stage::held;) {
    Message* behind = nullptr;
    if (due->is_packet()) {
      Mailbox& sender = *mailboxes_[due->sender];
      behind = sender.packet_order.delivered(*due);
      --sender.packets_under_way;
    } else {
      copier_.finish(due->last_copy);
    }
    receiver.push(*due);
    due = behind;
  }
  receiver.mail_arrived(now);
}

}  // namespace mpisim
