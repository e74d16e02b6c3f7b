#pragma once

#include <boost/intrusive/unordered_set.hpp>
#include <vector>

#include "simulator/kernel/message.hpp"

namespace mpisim {

/// Keeps a small packet from overtaking a large one between the same two ranks. It holds the latest
/// packet of each pair that has any under way, so its size follows the traffic and not the job.
class PacketOrder {
 public:
  void sent(Message& packet) {
    const auto [earlier, is_first] = latest_.insert(packet);
    packet.behind_another = !is_first;
    if (!is_first) {
      earlier->next = &packet;
      latest_.erase(earlier);
      latest_.insert(packet);
    } else if (latest_.size() > buckets_.size() / 2) {
      std::vector<Latest::bucket_type> more(4 * buckets_.size());
      latest_.rehash({more.data(), more.size()});
      buckets_.swap(more);
    }
  }

  /// Gives the packet that was behind this one, if any.
  Message* delivered(Message& packet) {
    if (packet.next == nullptr) {
      latest_.erase(latest_.iterator_to(packet));
    } else {
      packet.next->behind_another = false;
    }
    return packet.next;
  }

 private:
  struct HashPair {
    std::size_t operator()(const Message& packet) const {
      const auto pair = static_cast<std::uint64_t>(packet.sender) << 32 | packet.receiver;
      const std::uint64_t mixed = pair * 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio
      return mixed >> 32;
    }
  };
  struct SamePair {
    bool operator()(const Message& one, const Message& other) const {
      return one.sender == other.sender && one.receiver == other.receiver;
    }
  };
  using Latest = boost::intrusive::unordered_set<
      Message,
      boost::intrusive::member_hook<Message, decltype(Message::latest_hook), &Message::latest_hook>,
      boost::intrusive::hash<HashPair>, boost::intrusive::equal<SamePair>,
      boost::intrusive::power_2_buckets<true>>;

  std::vector<Latest::bucket_type> buckets_ = std::vector<Latest::bucket_type>(64);
  Latest latest_{{buckets_.data(), buckets_.size()}};
};

}  // namespace mpisim
