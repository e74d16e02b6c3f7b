#include "cli/job/debug_options.hpp"

#include <fmt/core.h>

#include "cli/job/job_options.hpp"
#include "simulator/programs/checked_program.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

void check_is_installed(const std::string& debugger) {
  try {
    find_program({debugger});
  } catch (const InputError&) {
    throw InputError("--debug", debugger + " was not found",
                     fmt::format("Install it, as with `sudo apt install {}`", debugger));
  }
}

}  // namespace

void DebugOptions::add_to(CommandLine& line) {
  line.option(
      "--debug", "RANK", "Run this rank under gdb, while simulated time stands still",
      [this](const auto& text) { rank_ = parse_integer(text, "--debug", 0, most_ranks - 1); });
  line.option(
      "--debug-port", "PORT", "With --debug: serve an editor on this port of 127.0.0.1",
      [this](const auto& text) { port_ = parse_integer(text, "--debug-port", 0, UINT16_MAX); });
}

void DebugOptions::apply_to(JobRequest& request) const {
  if (!rank_ && port_) throw InputError("--debug-port", "no rank is chosen", "Add --debug RANK");
  if (!rank_) return;
  if (request.isolation == Isolation::fiber) {
    throw InputError("--debug", "a fiber has no process of its own to stop",
                     "Leave out --isolation fiber");
  }
  if (const int ranks = total_ranks(request.programs); *rank_ >= ranks) {
    throw InputError("--debug", fmt::format("there is no rank {}", *rank_),
                     fmt::format("Choose one from 0 to {}", ranks - 1));
  }
  check_is_installed(port_ ? "gdbserver" : "gdb");
  request.isolation = Isolation::process;
  request.debug = {*rank_, port_};
}

}  // namespace mpisim
