#include "simulator/recording/event_stream.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

#include "simulator/system/host_syscall.hpp"

namespace mpisim::recording {
namespace {

// std::atomic's own wait does not reach other processes, and libc's timed waits are simulated.
void wake_watcher_of(std::atomic<std::uint32_t>& count) {
  host_syscall(SYS_futex, &count, FUTEX_WAKE, 1);
}

/// Returns after a second at the latest.
void sleep_while_equal(std::atomic<std::uint32_t>& count, std::uint32_t value) {
  const timespec longest{.tv_sec = 1};
  host_syscall(SYS_futex, &count, FUTEX_WAIT, value, &longest);
}

}  // namespace

EventWriter::EventWriter(const std::string& path)
    : memory_(path, sizeof(Ring)), chunk_(memory_.as<Ring>()->chunks) {}

void EventWriter::write_bytes(Kind kind, RankId rank, Time time, Body body) {
  for (; body.size() > Ring::longest_body; body = body.subspan(Ring::longest_body)) {
    write_short({Kind::piece, Ring::longest_body}, body.first(Ring::longest_body), {});
  }
  write_short({kind, static_cast<std::uint16_t>(body.size()), rank, time}, body, {});
}

void EventWriter::pass_chunk_on() {
  const int programs_errno = errno;
  Ring& ring = *memory_.as<Ring>();
  const std::uint32_t filled = ++ring.filled;
  wake_watcher_of(ring.filled);
  const std::uint32_t when_full = filled - Ring::chunk_count;
  while (has_reader_ && ring.emptied == when_full) {
    sleep_while_equal(ring.emptied, when_full);
    // The path is one of the reader's descriptors, so it goes if `mpisim` is killed.
    has_reader_ = ring.emptied != when_full || access(memory_.path().c_str(), F_OK) == 0;
  }
  chunk_ = &ring.chunks[filled % Ring::chunk_count];
  used_ = 0;
  errno = programs_errno;
}

void EventReader::read(const std::function<void(Body chunk)>& take) {
  Ring& ring = *memory_.as<Ring>();
  for (std::uint32_t emptied = 0; emptied != chunks_in_all_;) {
    if (ring.filled == emptied) {
      sleep_while_equal(ring.filled, emptied);
      continue;
    }
    Ring::Chunk& chunk = ring.chunks[emptied % Ring::chunk_count];
    take({chunk.bytes, std::min(chunk.used.load(), Ring::chunk_size)});
    chunk.used = 0;
    ring.emptied = ++emptied;
    wake_watcher_of(ring.emptied);
  }
}

void EventReader::close() {
  // The chunk that the writer was filling counts too. If it was waiting for one, that one will be
  // empty by its turn.
  Ring& ring = *memory_.as<Ring>();
  chunks_in_all_ = ring.filled + 1;
  ++ring.filled;
  wake_watcher_of(ring.filled);
}

}  // namespace mpisim::recording
