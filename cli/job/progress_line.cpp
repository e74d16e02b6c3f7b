#include "cli/job/progress_line.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "cli/findings/finding_text.hpp"
#include "cli/job/summary.hpp"

namespace mpisim {
namespace {

constexpr double seconds_before_progress = 0.5;
constexpr int usual_columns = 80;
constexpr int cursor_row = 0;  // The rows of a screen count from 1.

// Terminal controls, as the VT100 has them.
constexpr const char* erase_line = "\r\033[K";
constexpr const char* save_cursor = "\0337";
constexpr const char* restore_cursor = "\0338";
constexpr const char* ensure_row_below = "\033D\033M";
constexpr const char* scroll_all_rows = "\033[r";

bool in_background() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

bool is_capable_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

ProgressLine::ProgressLine(std::string label, bool wanted)
    : label_(std::move(label)), enabled_(wanted && is_capable_terminal()) {}

ProgressLine::~ProgressLine() { erase(); }

LaunchOptions ProgressLine::launch_options() {
  LaunchOptions options{.installation = Installation::of_this_command()};
  options.on_urgent_finding = print_urgent_finding;
  if (enabled_) {
    options.on_progress = [this](const Totals& so_far, double wall) {
      show(fmt::format("{} simulated, {}", format_time(so_far.simulated),
                       counted(so_far.messages, "message")),
           wall);
    };
  }
  return options;
}

// The program writes to the same terminal, so the last row is taken out of scrolling and kept for
// us. Only where the terminal's size is unknown is the cursor's own row used.
void ProgressLine::show(const std::string& status, double wall_seconds) {
  if (!enabled_ || wall_seconds < seconds_before_progress) return;
  if (in_background()) return erase();
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  std::string text = fmt::format("{}: {}, {:.0f} s", label_, status, wall_seconds);
  text = text.substr(0, (size.ws_col > 0 ? size.ws_col : usual_columns) - 1);  // It must not wrap.

  const int row = size.ws_row > 2 ? size.ws_row : cursor_row;
  if (row_ != row) erase();
  if (row == cursor_row) {
    fmt::print(stderr, "{}{}\r", erase_line, text);
  } else {
    fmt::print(stderr, "{}{}\033[1;{}r\033[{}H{}{}{}", row_ ? "" : ensure_row_below, save_cursor,
               row - 1, row, erase_line, text, restore_cursor);
  }
  row_ = row;
}

void ProgressLine::erase() {
  if (!row_) return;
  const std::string controls = *row_ == cursor_row
                                   ? erase_line
                                   : fmt::format("{}{}\033[{}H{}{}", save_cursor, scroll_all_rows,
                                                 *row_, erase_line, restore_cursor);
  std::fputs(controls.c_str(), stderr);
  row_.reset();
}

}  // namespace mpisim
