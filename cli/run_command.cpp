#include "cli/run_command.hpp"

#include <algorithm>

#include "cli/job/debug_options.hpp"
#include "cli/job/job_options.hpp"
#include "cli/job/native_options.hpp"
#include "cli/job/run_job.hpp"
#include "cli/job/run_recording.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

constexpr const char* run_description =
    "Runs an MPI program on a simulated cluster. The program must be built with `mpisim cc`, or\n"
    "against MPICH. All that follows PROGRAM is its own, but for a lone `:`.";

constexpr const char* run_examples =
    "Examples:\n"
    "  mpisim run -n 16 -p infiniband ./heat\n"
    "  mpisim run -n 64 --ppn 8 --set network.link.bandwidth=10Gb/s ./heat 2048\n"
    "  mpisim run -n 1024 -p lab.yaml --compute none --json result.json ./solver\n"
    "  mpisim run -n 8 --report heat.html --trace heat.json ./heat\n"
    "  mpisim run -n 4 --native=tcp ./heat\n"
    "  mpisim run -n 1 ./manager : -n 7 ./worker";

/// Takes a program and its arguments off the front of `words`, up to a lone ':', which stays.
Program take_program(Arguments& words, int ranks, const std::string& place) {
  const auto end = std::ranges::find(words, ":");
  if (end == words.begin()) {
    throw InputError(place, "no program to run", "Name one, as in `mpisim run -n 4 ./program`");
  }
  Program program{.command = words.front(), .arguments = {words.begin() + 1, end}, .ranks = ranks};
  words.erase(words.begin(), end);
  return program;
}

Program take_further_program(Arguments& words) {
  int ranks = 0;
  CommandLine line("mpisim run", "", "", "");
  add_ranks_option(line, ranks);
  words.erase(words.begin());
  if (!words.empty() && words.front().starts_with('-') && !words.front().starts_with("-n") &&
      words.front() != "--") {
    throw InputError(words.front(), "only -n can follow ':'",
                     "Put the options of the whole job before the first program");
  }
  words = line.parse_leading_options(words);
  return take_program(words, ranks, "after ':'");
}

}  // namespace

int run_command(const Arguments& arguments) {
  CommandLine line("mpisim run", "[OPTIONS] [--] PROGRAM [ARGUMENTS] [: [-n N] PROGRAM ...]",
                   run_description, run_examples);
  int ranks = 0;
  JobOptions options;
  add_ranks_option(line, ranks);
  add_job_options(line, options);
  add_report_option(line, options);
  add_trace_option(line, options);
  add_placement_options(line, options.placement);
  line.option("--findings", "FILE", "Write the mistakes found as JSON, however the job ends",
              [&](const auto& path) { options.findings_path = path; });
  DebugOptions debug;
  debug.add_to(line);
  Arguments words = line.parse_leading_options(arguments);

  if (options.native) {
    refuse_simulation_options(line, *options.native);
    ranks = native_rank_count(line, ranks);
  }

  std::vector<Program> programs{take_program(words, ranks, "run")};
  while (!words.empty()) programs.push_back(take_further_program(words));

  if (options.native) {
    return run_job({.programs = programs, .native = options.native}, options).exit_status;
  }
  JobRequest request = options.start_request();
  request.placement = place_ranks(request.platform, total_ranks(programs), options.ranks_per_node,
                                  options.placement.rule_for(request.platform), options.seed);
  request.programs = std::move(programs);
  debug.apply_to(request);
  return run_job(request, options).exit_status;
}

}  // namespace mpisim
