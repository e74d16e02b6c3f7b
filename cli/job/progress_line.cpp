#include "cli/job/progress_line.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <utility>

#include "cli/job/summary.hpp"

namespace mpisim {
namespace {

constexpr double seconds_before_progress = 0.5;
constexpr const char* erase_line = "\r\x1b[K";

/// A line that wraps could not be erased.
std::size_t usable_columns() {
  constexpr std::size_t usual_columns = 80;
  winsize size{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return (known ? size.ws_col : usual_columns) - 1;
}

}  // namespace

ProgressLine::ProgressLine(std::string label, bool wanted)
    : label_(std::move(label)), enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (visible_) std::fputs(erase_line, stderr);
}

LaunchOptions ProgressLine::launch_options() {
  LaunchOptions options{.installation = Installation::of_this_command()};
  if (enabled_) {
    options.on_progress = [this](const Totals& so_far, double wall) { show(so_far, wall); };
  }
  return options;
}

void ProgressLine::show(const Totals& so_far, double wall_seconds) {
  if (wall_seconds < seconds_before_progress) return;
  const std::string text =
      fmt::format("{}: {} simulated, {}, {:.0f} s", label_, format_time(so_far.simulated),
                  counted(so_far.messages, "message"), wall_seconds);
  fmt::print(stderr, "{}{}\r", erase_line, text.substr(0, usable_columns()));
  visible_ = true;
}

}  // namespace mpisim
