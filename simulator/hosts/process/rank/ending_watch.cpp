#include "simulator/hosts/process/rank/ending_watch.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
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
  bool minds_exit = false;
} ending_watch;

struct ThreadStack {
  std::uintptr_t top = 0;  ///< 0 for a thread that is not watched.
  Bytes size = 0;          ///< 0 for the main thread, whose limit may change.
};
[[gnu::tls_model("initial-exec")]] constinit thread_local ThreadStack own_stack;

/// The size of the calling thread's stack, if the crash was at its end.
Bytes stack_overrun_by(const Crash& crash) {
  constexpr Bytes reach_below_pointer = 64 << 10;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  const Bytes size = own_stack.size != 0 ? own_stack.size : limit.rlim_cur;
  const auto depth_of = [](const void* place) {
    return own_stack.top - reinterpret_cast<std::uintptr_t>(place);
  };
  // The arguments and the environment lie above the top that we know, and take up to a quarter.
  const Bytes depth = depth_of(crash.address);
  const bool is_at_end =
      depth > size / 4 * 3 && depth < depth_of(crash.stack_pointer) + reach_below_pointer;
  return crash.knows_address && own_stack.top != 0 && is_at_end ? size : 0;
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
  ending_watch = {&words, rank, getpid()};
  own_stack.top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  on_crash(note_process_crash);
  if (__sanitizer_set_death_callback != nullptr)
    __sanitizer_set_death_callback(note_sanitizer_death);
}

ThreadCrashWatch::ThreadCrashWatch() {
  constexpr Bytes room_for_handler = 64 << 10;
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) != 0) {
    signal_stack_ = std::make_unique_for_overwrite<std::byte[]>(room_for_handler);
    stack = {.ss_sp = signal_stack_.get(), .ss_flags = 0, .ss_size = room_for_handler};
    sigaltstack(&stack, nullptr);
  }

  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  own_stack = {reinterpret_cast<std::uintptr_t>(bottom) + size, size};
}

ThreadCrashWatch::~ThreadCrashWatch() {
  const stack_t none{.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
  if (signal_stack_) sigaltstack(&none, nullptr);
}

void watch_for_exit(bool wanted) {
  ending_watch.minds_exit = wanted;
  if (!wanted) return;
  ending_watch.process = getpid();  // The program may have forked before MPI_Init.
  std::atexit(note_process_exit);
}

}  // namespace mpisim
