#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace mpisim {

/// Steps that pause while messages travel: a collective algorithm, or a part of one. A task starts
/// when another awaits it, or when CollectiveCall::run is given it.
///
/// GCC 12 mishandles temporaries with destructors in a `co_await` expression, and `co_await` inside
/// `?:`, `&&` or a condition. Give each `co_await` a statement of its own, and take small
/// parameters, such as a TypedBuffer, by value.
class [[nodiscard]] Task {
 public:
  struct promise_type {
    struct ResumeCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> task) noexcept {
        return task.promise().caller;
      }
    };

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { failure = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
    std::exception_ptr failure;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Runs the task up to its first pause. Completing requests take it on from there.
  void start() { handle_.resume(); }
  bool is_done() const { return handle_.done(); }
  void rethrow_failure() const {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
  }

  bool await_ready() const { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    return handle_;
  }
  void await_resume() const { rethrow_failure(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace mpisim
