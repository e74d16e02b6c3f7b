#include "simulator/launch/supervisor.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <chrono>

namespace mpisim {
namespace {

constexpr int tick_milliseconds = 200;
constexpr double seconds_to_wind_up = 3;

/// Turns a child's end and the signals that ask us to stop into something to poll.
class SignalInbox {
 public:
  SignalInbox() {
    sigset_t wanted;
    sigemptyset(&wanted);
    for (const int number : {SIGCHLD, SIGINT, SIGTERM}) sigaddset(&wanted, number);
    struct sigaction hang_up {};
    sigaction(SIGHUP, nullptr, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) sigaddset(&wanted, SIGHUP);  // Respect nohup.
    sigprocmask(SIG_BLOCK, &wanted, &former_mask_);
    file_ =
        Descriptor(checked(signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK), "awaiting signals"));
  }
  SignalInbox(const SignalInbox&) = delete;
  ~SignalInbox() { sigprocmask(SIG_SETMASK, &former_mask_, nullptr); }

  int descriptor() const { return file_.number(); }

  /// Empties the inbox, and keeps the first request to stop.
  void collect(int& interrupted_by) const {
    signalfd_siginfo info{};
    while (read(file_.number(), &info, sizeof info) > 0) {
      if (info.ssi_signo != SIGCHLD && interrupted_by == 0) interrupted_by = info.ssi_signo;
    }
  }

 private:
  sigset_t former_mask_{};
  Descriptor file_;
};

}  // namespace

Supervision supervise(ChildSetup child, std::optional<double> seconds_limit,
                      const std::function<void(double)>& tick, std::string* captured_output) {
  const auto started = std::chrono::steady_clock::now();
  const SignalInbox signals;
  std::optional<DescendantSweeper> sweeper(std::in_place);
  Pipe output;
  if (captured_output != nullptr) child.output = output.writer.number();
  const pid_t process = start_child(child);
  output.writer = Descriptor();
  if (captured_output == nullptr) output.reader = Descriptor();

  Supervision result;
  std::optional<double> asked_to_end;
  for (bool ended = false; !ended;) {
    pollfd sources[] = {{signals.descriptor(), POLLIN, 0}, {output.reader.number(), POLLIN, 0}};
    poll(sources, std::size(sources), tick_milliseconds);
    if (sources[1].revents != 0 && !read_some(output.reader, *captured_output)) {
      output.reader = Descriptor();
    }
    signals.collect(result.interrupted_by);
    ended = waitpid(process, &result.wait_status, WNOHANG) != 0;
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    result.wall_seconds = seconds;
    if (ended) continue;

    if (sources[1].revents == 0) tick(seconds);
    result.timed_out = seconds_limit && seconds > *seconds_limit;
    if (asked_to_end) {
      if (seconds > *asked_to_end + seconds_to_wind_up) kill(process, SIGKILL);
    } else if (result.interrupted_by != 0 || result.timed_out) {
      kill(process, SIGTERM);
      asked_to_end = seconds;
    }
  }
  sweeper.reset();
  signals.collect(result.interrupted_by);
  while (output.reader.is_open() && read_some(output.reader, *captured_output)) continue;
  return result;
}

}  // namespace mpisim
