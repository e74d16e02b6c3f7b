#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <unordered_map>
#include <vector>

#include "taco/detail/failure.h"
#include "taco/detail/post.h"
#include "taco/detail/task.h"

namespace taco::detail {

using RequestNumber = std::uint32_t;
inline constexpr RequestNumber no_answer_wanted = 0;

struct Caller {
  int node;
  RequestNumber request;
};

/// Serves a call. Unless it throws, it answers the caller, at once or later.
using Handler = void (*)(Caller, Reader&);
/// Takes a call's answer. It must not throw.
using OnAnswer = std::function<void(Reader&)>;

/// Happens once. Any number of calls may wait for it.
struct Signal {
  bool is_given = false;
  std::vector<Task*> waiting;
};

/// What a node does while its program waits, or has none: it opens letters.
///
/// A call runs on the node's own stack if that is free, and otherwise as a Task, so no call ever
/// lies beneath another.
class Node {
 public:
  int here() const { return post_.here(); }
  int count() const { return post_.nodes(); }
  [[noreturn]] void end_job(const std::string& reason) const { post_.end_job(reason); }

  void check_number(int node, const std::string& whose) const {
    if (node >= 0 && node < count()) return;
    throw Error(whose + " is node " + std::to_string(node) + ", but the nodes are 0 to " +
                std::to_string(count() - 1));
  }

  /// If `on_answer` is empty, the call is not answered.
  template <class... Arguments>
  void call(int node, OnAnswer on_answer, Handler handler, const Arguments&... arguments) {
    if (on_answer && ++last_request_ == no_answer_wanted) ++last_request_;
    const RequestNumber request = on_answer ? last_request_ : no_answer_wanted;
    send(node, Subject::call, Writer()(request, handler, arguments...).take());
    if (on_answer) on_answers_.emplace(request, std::move(on_answer));
  }

  /// For calls that go down a tree: the first successor's should not be slowed by the later ones.
  template <class... Arguments>
  void forward(int node, const Arguments&... arguments) {
    call(node, arguments...);
    if (node != here()) post_.finish_sending();
  }

  template <class Value>
  void answer(Caller caller, const Value& value) {
    send(caller.node, Subject::answer,
         Writer()(caller.request, std::optional<Failure>(), value).take());
  }

  void refuse(Caller caller, const Failure& failure) {
    if (caller.request == no_answer_wanted) end_job("a map failed: " + failure.what);
    send(caller.node, Subject::answer, Writer()(caller.request, std::optional(failure)).take());
  }

  void give(Signal& signal) {
    signal.is_given = true;
    for (Task* task : std::exchange(signal.waiting, {})) own_work_.push_back({task, {}});
  }

  void wait_for(Signal& signal) {
    Task* task = Task::current();
    if (task != nullptr && !signal.is_given) {
      signal.waiting.push_back(task);
      return task->suspend();
    }
    while (!signal.is_given) {
      if (is_closed_) end_job("methods wait for each other's futures, and none can go on");
      work_or_wait();
    }
  }

  /// Lets one other thing happen, if any can.
  void yield() {
    if (Task* task = Task::current()) {
      own_work_.push_back({task, {}});
      task->suspend();
    } else if (!work(false)) {
      release_closing_nodes();
    }
  }

  /// Until node 0 has begun to close, and no call is left anywhere.
  void serve() {
    own_stack_is_free_ = true;
    while (!is_closed_) work_or_wait();
    post_.close();
  }

  void begin_closing() {
    is_closing_ = true;
    for (const int next : {2 * here() + 1, 2 * here() + 2}) {
      if (next < count()) post_.send(next, Subject::closing, {});
    }
  }

 private:
  /// A task that can go on, or else a letter from this node to itself.
  struct Work {
    Task* task;
    Letter letter;
  };

  void send(int node, Subject subject, Bytes content) {
    if (node == here()) return own_work_.push_back({nullptr, {node, subject, std::move(content)}});
    post_.send(node, subject, std::move(content));
  }

  void work_or_wait() {
    if (!work(!is_closing_)) is_closed_ = post_.all_is_delivered(false);
  }

  /// Idle nodes wait for all others to count their letters, and serve nothing meanwhile. A call
  /// that yields here may need one of them.
  void release_closing_nodes() {
    if (is_closing_) post_.all_is_delivered(true);
  }

  /// False if there was nothing to do.
  bool work(bool may_wait) {
    constexpr unsigned own_steps_between_looks = 64;
    const bool is_idle = own_work_.empty();
    if (is_idle || ++own_steps_ % own_steps_between_looks == 0) {
      if (std::optional<Letter> letter = post_.receive(is_idle && may_wait)) {
        open(std::move(*letter));
        return true;
      }
      if (is_idle) return false;
      release_closing_nodes();
    }
    Work next = std::move(own_work_.front());
    own_work_.pop_front();
    if (next.task != nullptr) {
      resume(*next.task);
    } else {
      open(std::move(next.letter));
    }
    return true;
  }

  void open(Letter letter) {
    if (letter.subject == Subject::closing) return begin_closing();
    Reader content(letter.content);
    const Caller sender{letter.sender, content.read<RequestNumber>()};
    const bool is_free = std::exchange(own_stack_is_free_, false);
    if (letter.subject == Subject::answer) {
      on_answers_.extract(sender.request).mapped()(content);
    } else if (is_free) {
      handle(sender, content);
    } else {
      start_task(sender, content, std::move(letter.content));
    }
    own_stack_is_free_ = is_free;
  }

  void handle(Caller caller, Reader content) {
    try {
      content.read<Handler>()(caller, content);
    } catch (...) {
      refuse(caller, current_failure());
    }
  }

  /// `bytes` are what `content` reads.
  void start_task(Caller caller, Reader content, Bytes bytes) {
    try {
      if (idle_tasks_.empty()) idle_tasks_.push_back(&tasks_.emplace_back());
    } catch (...) {
      return refuse(caller, current_failure());
    }
    Task& task = *idle_tasks_.back();
    idle_tasks_.pop_back();
    task.assign([this, caller, content, kept = std::move(bytes)] { handle(caller, content); });
    resume(task);
  }

  void resume(Task& task) {
    task.resume();
    if (task.is_idle()) idle_tasks_.push_back(&task);
  }

  Post post_;
  std::deque<Work> own_work_;
  std::unordered_map<RequestNumber, OnAnswer> on_answers_;
  std::list<Task> tasks_;
  std::vector<Task*> idle_tasks_;
  RequestNumber last_request_ = no_answer_wanted;
  unsigned own_steps_ = 0;
  bool own_stack_is_free_ = false;
  bool is_closing_ = false;
  bool is_closed_ = false;
};

/// Null before taco::init and after the end. It is never destroyed.
inline Node* running_node = nullptr;

inline Node& node() {
  if (running_node == nullptr) throw Error("TACO is not running. Call taco::init first");
  return *running_node;
}

}  // namespace taco::detail
