#pragma once

#include <exception>
#include <memory>

#include "taco/detail/answer.h"
#include "taco/detail/node.h"

namespace taco {

/// The result of a call that is under way. Copies share it.
template <class Result>
class Future {
 public:
  using Value = detail::ValueOf<Result>;

  Future() = default;
  Future(const Future&) = default;
  Future(Future&&) noexcept = default;
  Future& operator=(const Future&) = default;
  Future& operator=(Future&&) noexcept = default;
  /// Of several calls that fail, the first to be awaited throws, and that speaks for the others.
  ~Future() {
    if (state_ && std::uncaught_exceptions() > 0) state_->was_awaited = true;
  }

  /// Serves other calls until the result is there. Throws what the method threw.
  Result wait() const {
    State& state = settled();
    if constexpr (!std::is_void_v<Result>) return *state.answer.value;
  }

  /// Whether `wait` would return at once. Serves a call or so, so that a loop around it ends.
  bool ready() const {
    if (!started().done.is_given) detail::node().yield();
    return started().done.is_given;
  }

  /// For the library: a call of `handler`, which answers with a Value.
  template <class... Arguments>
  static Future start(int node, detail::Handler handler, const Arguments&... arguments) {
    Future future;
    detail::node().call(node, future.expect_answer(), handler, arguments...);
    return future;
  }

  /// For the library: as `wait`, where nobody else needs the value.
  Result take() && {
    State& state = settled();
    if constexpr (!std::is_void_v<Result>) return std::move(*state.answer.value);
  }

 private:
  struct State {
    detail::Signal done;
    detail::Answer<Value> answer;
    bool was_awaited = false;

    ~State() {
      if (answer.failure && !was_awaited && detail::running_node != nullptr) {
        detail::running_node->end_job("a call failed, and nobody waited for its future: " +
                                      answer.failure->what);
      }
    }
  };

  detail::OnAnswer expect_answer() {
    state_ = std::make_shared<State>();
    return [state = state_](detail::Reader& content) {
      state->answer.read(content);
      detail::node().give(state->done);
    };
  }

  State& started() const {
    if (!state_) throw Error("this future has no call. Pass it to apply first");
    return *state_;
  }

  State& settled() const {
    State& state = started();
    state.was_awaited = true;
    if (!state.done.is_given) detail::node().wait_for(state.done);
    if (state.answer.failure) detail::raise(*state.answer.failure);
    return state;
  }

  std::shared_ptr<State> state_;
};

}  // namespace taco
