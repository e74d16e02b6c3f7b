#pragma once

#include <cxxabi.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <cstddef>
#include <functional>
#include <utility>

#include "taco/error.h"

namespace taco::detail {

/// A stack for one call at a time, so that the call can wait without holding up what was running
/// before it. Tasks take turns with the node's own stack; nothing runs in parallel.
class Task {
 public:
  Task() {
    void* room = mmap(nullptr, guard_size + stack_size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (room == MAP_FAILED || !guard(room)) {
      throw Error("too many methods wait at once: the host gives no further stack");
    }
    getcontext(&inside_);
    inside_.uc_stack.ss_sp = static_cast<std::byte*>(room) + guard_size;
    inside_.uc_stack.ss_size = stack_size;
    makecontext(&inside_, live, 0);
  }
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  /// Null on the node's own stack.
  static Task* current() { return running; }

  /// `job` must not throw.
  void assign(std::function<void()> job) { job_ = std::move(job); }
  bool is_idle() const { return !job_; }

  /// From the node's own stack: runs the job until it ends or suspends.
  void resume() {
    auto& exceptions = *reinterpret_cast<Exceptions*>(abi::__cxa_get_globals());
    running = this;
    std::swap(exceptions, exceptions_);
    swapcontext(&outside_, &inside_);
    std::swap(exceptions, exceptions_);
    running = nullptr;
  }

  void suspend() { swapcontext(&inside_, &outside_); }

 private:
  static constexpr std::size_t stack_size = 8 << 20;
  /// Wide, since code without stack probes would leap over a page.
  static constexpr std::size_t guard_size = 1 << 20;

  /// Those being thrown and caught, as the Itanium C++ ABI keeps them for a thread.
  struct Exceptions {
    void* caught = nullptr;
    unsigned uncaught = 0;
  };

  /// From Linux 6.13 on a guard costs no mapping, of the 65,530 that a process may have by default.
  static bool guard(void* room) {
    constexpr int advice_guard_install = 102;  // MADV_GUARD_INSTALL
    return madvise(room, guard_size, advice_guard_install) == 0 ||
           mprotect(room, guard_size, PROT_NONE) == 0;
  }

  static void live() {
    for (Task& task = *running;; task.suspend()) {
      task.job_();
      task.job_ = nullptr;
    }
  }

  static inline Task* running = nullptr;

  std::function<void()> job_;
  Exceptions exceptions_;
  ucontext_t inside_{};
  ucontext_t outside_{};
};

}  // namespace taco::detail
