#include "simulator/hosts/process/rank/ending_watch.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

// NOLINTNEXTLINE(bugprone-reserved-identifier): null unless the program has a sanitizer
extern "C" [[gnu::weak, gnu::visibility("default")]] void __sanitizer_set_death_callback(
    void (*)());

namespace mpisim {
namespace {

struct EndingWatch {
  /// False in a child that the rank has forked.
  bool is_ours() const { return getpid() == process; }

  LastWords* words = nullptr;
  RankId rank = 0;
  pid_t process = 0;
  std::uintptr_t top_of_stack = 0;
  bool minds_exit = false;
} ending_watch;

/// The size of the main thread's stack, if the crash was at its end.
Bytes stack_overrun_by(const Crash& crash) {
  constexpr Bytes reach_below_pointer = 64 << 10;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  const auto depth_of = [](const void* place) {
    return ending_watch.top_of_stack - reinterpret_cast<std::uintptr_t>(place);
  };
  // The arguments and the environment lie above the top that we know, and take up to a quarter.
  const Bytes depth = depth_of(crash.address);
  const bool is_at_end =
      depth > limit.rlim_cur / 4 * 3 && depth < depth_of(crash.stack_pointer) + reach_below_pointer;
  return crash.knows_address && gettid() == getpid() && is_at_end ? limit.rlim_cur : 0;
}

void note_process_crash(const Crash& crash) {
  if (!ending_watch.is_ours()) return;
  std::fflush(nullptr);
  ending_watch.words->note_crash(ending_watch.rank, crash, stack_overrun_by(crash));
}

void note_process_exit() {
  if (ending_watch.minds_exit && ending_watch.is_ours())
    ending_watch.words->note_place(ending_watch.rank);
}

void note_sanitizer_death() {
  if (!ending_watch.is_ours()) return;
  std::fflush(nullptr);
  ending_watch.words->note_place(ending_watch.rank);
  ending_watch.words->is_by_sanitizer = true;
}

}  // namespace

void watch_for_crash(LastWords& words, RankId rank) {
  ending_watch = {&words, rank, getpid(),
                  reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0))};
  on_crash(note_process_crash);
  if (__sanitizer_set_death_callback != nullptr)
    __sanitizer_set_death_callback(note_sanitizer_death);
}

void watch_for_exit(bool wanted) {
  ending_watch.minds_exit = wanted;
  if (!wanted) return;
  ending_watch.process = getpid();  // The program may have forked before MPI_Init.
  std::atexit(note_process_exit);
}

}  // namespace mpisim
