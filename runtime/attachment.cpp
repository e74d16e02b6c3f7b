#include "runtime/attachment.hpp"

#include "mpi_frontend/world/entry.hpp"

namespace mpisim {

Attachment* current_attachment = nullptr;

FoldedHeap* folded_heap() {
  if (current_attachment == nullptr) return nullptr;
  static std::mutex first_use;
  const std::lock_guard lock(first_use);
  std::unique_ptr<FoldedHeap>& heap = current_attachment->folded_heap;
  if (!heap) heap = std::make_unique<FoldedHeap>();
  return heap.get();
}

bool is_simulated_thread() {
  return current_attachment != nullptr && current_attachment->clock &&
         current_attachment->clock->is_calling_thread();
}

std::optional<std::chrono::nanoseconds> simulated_clock(ClockKind kind) {
  if (current_attachment == nullptr) return std::nullopt;
  Attachment& rank = *current_attachment;
  if (!rank.clock) rank.saw_real_clock = true;
  if (!is_simulated_thread()) return std::nullopt;
  const auto since = [](std::chrono::nanoseconds origin, Time time) {
    return origin + std::chrono::duration_cast<std::chrono::nanoseconds>(time);
  };
  if (kind == ClockKind::processor || kind == ClockKind::thread) {
    return since(rank.origins.processor, rank.clock->time_awake(kind == ClockKind::processor));
  }
  return since(kind == ClockKind::calendar ? rank.origins.calendar : rank.origins.monotonic,
               rank.clock->now());
}

bool simulated_sleep(Time duration) {
  if (!is_simulated_thread()) return false;
  current_attachment->clock->sleep(duration);
  return true;
}

std::optional<std::string> simulated_host_name() {
  if (!is_simulated_thread()) return std::nullopt;
  current_attachment->clock->enter_call();
  std::string name = current_attachment->gate->host_name();
  current_attachment->clock->leave_call();
  return name;
}

}  // namespace mpisim
