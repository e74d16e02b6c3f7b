#include "simulator/launch/supervisor.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>

#include <chrono>

#include "simulator/system/signal_inbox.hpp"

namespace mpisim {
namespace {

constexpr int tick_milliseconds = 200;
constexpr double seconds_to_wind_up = 3;

}  // namespace

std::string describe_time_limit(std::optional<double> seconds) {
  return fmt::format("the job passed its time limit of {} s of wall time", seconds.value_or(0));
}

Supervision supervise(ChildSetup child, std::optional<double> seconds_limit,
                      const std::function<void(double)>& tick, std::string* captured_output,
                      Interrupts interrupts) {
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
    if (interrupts == Interrupts::passed_on && result.interrupted_by == SIGINT) {
      kill(process, std::exchange(result.interrupted_by, 0));
    }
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
