#pragma once

#include <atomic>
#include <functional>

#include "simulator/recording/event_bodies.hpp"
#include "simulator/system/shared_memory.hpp"

namespace mpisim::recording {

/// Events pass through a ring of chunks in shared memory, and are analysed as they come. So a
/// recording takes the same memory however long it is, its analysis can use another core, and a
/// crash of the simulation loses nothing.
struct Ring {
  /// Large enough that a wake-up is rare, and small enough to stay in a core's cache.
  static constexpr Bytes chunk_size = 128 << 10;
  static constexpr std::uint32_t chunk_count = 16;
  static constexpr Bytes longest_body = 4096;

  struct Chunk {
    alignas(64) std::atomic<Bytes> used;
    std::byte bytes[chunk_size];
  };

  /// Events start on multiples of 8.
  static constexpr Bytes room_for(Bytes body_size) {
    return sizeof(Head) + (body_size + 7) / 8 * 8;
  }

  // Counts of chunks. Both may wrap around.
  std::atomic<std::uint32_t> filled;
  std::atomic<std::uint32_t> emptied;
  Chunk chunks[chunk_count];
};

class EventWriter {
 public:
  explicit EventWriter(const std::string& path);

  template <class T>
  void write(Kind kind, RankId rank, Time time, const T& body) {
    write_short({kind, sizeof body, rank, time}, plain_body(body), {});
  }

  /// For a body of any size.
  void write_bytes(Kind kind, RankId rank, Time time, Body body);

  /// The body is `first` and then `second`, together at most Ring::longest_body.
  void write_short(const Head& head, Body first, Body second) {
    const Bytes room = Ring::room_for(head.size);
    if (used_ + room > Ring::chunk_size) pass_chunk_on();
    std::byte* place = chunk_->bytes + used_;
    std::memcpy(place, &head, sizeof head);
    if (!first.empty()) std::memcpy(place + sizeof head, first.data(), first.size());
    if (!second.empty()) {
      std::memcpy(place + sizeof head + first.size(), second.data(), second.size());
    }
    used_ += room;
    chunk_->used.store(used_, std::memory_order_release);
  }

 private:
  [[gnu::cold]] void pass_chunk_on();

  SharedMemory memory_;
  Ring::Chunk* chunk_;
  Bytes used_ = 0;
  bool has_reader_ = true;
};

class EventReader {
 public:
  EventReader() : memory_(sizeof(Ring)) {}

  /// For the EventWriter.
  const std::string& path() const { return memory_.path(); }

  /// Gives `take` the chunks as they fill, until `close`.
  void read(const std::function<void(Body chunk)>& take);
  /// For another thread, once the writer's process has ended.
  void close();

 private:
  SharedMemory memory_;
  std::atomic<std::int64_t> chunks_in_all_ = -1;  ///< Known once closed. Wraps as Ring's counts do.
};

/// Cuts chunks into events.
class EventParser {
 public:
  /// Calls `take(head, body)`.
  template <class Take>
  void parse(Body chunk, const Take& take) {
    while (!chunk.empty()) {
      const auto head = unpack<Head>(chunk);
      const Bytes room = Ring::room_for(head.size) - sizeof head;
      if (room > chunk.size()) throw DamagedRecording();
      Body body = chunk.first(head.size);
      chunk = chunk.subspan(room);
      if (head.kind == Kind::piece || !pieces_.empty()) {
        pieces_.insert(pieces_.end(), body.begin(), body.end());
        if (head.kind == Kind::piece) continue;
        body = pieces_;
      }
      take(head, body);
      pieces_.clear();
    }
  }

 private:
  std::vector<std::byte> pieces_;
};

}  // namespace mpisim::recording
