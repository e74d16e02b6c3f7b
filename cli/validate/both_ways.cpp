#include "cli/validate/both_ways.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/job/progress_line.hpp"
#include "cli/validate/native_timing.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

/// Starts the runs alike: without output, and with standard input where it first stood.
class Runner {
 public:
  explicit Runner(bool shows_progress) : shows_progress_(shows_progress) {}

  JobResult run(const JobRequest& request, const std::string& label) const {
    if (input_position_ >= 0) lseek(STDIN_FILENO, input_position_, SEEK_SET);
    std::string output;
    ProgressLine progress(label, shows_progress_);
    LaunchOptions options = progress.launch_options();
    options.captured_output = &output;
    JobResult result = launch(request, options);
    if (result.exit_status == 0) return result;

    fmt::print("{}", output);  // It may say why.
    const std::string status = fmt::format("the program ended with status {}", result.exit_status);
    result.failure = fmt::format("{}: {}", label, result.failure.empty() ? status : result.failure);
    return result;
  }

 private:
  bool shows_progress_;
  off_t input_position_ = lseek(STDIN_FILENO, 0, SEEK_CUR);
};

/// TCP within one machine stands for a network, so it says nothing about nodes.
std::optional<int> ranks_per_node_of(const NativeFacts& native, int ranks) {
  if (native.nodes == 1 && native.transport == "tcp") return std::nullopt;
  return (ranks - 1) / native.nodes + 1;
}

}  // namespace

ProgramRuns run_both_ways(const Program& program, const JobOptions& options, int repeats) {
  refuse_start_by_launcher("validate");
  JobRequest simulation = options.start_request();
  simulation.programs = {program};
  options.collectives.apply_to(simulation.programs);
  simulation.native.reset();
  const PlacementRule rule = options.placement.rule_for(simulation.platform);
  const auto place = [&](std::optional<int> ranks_per_node) {
    return place_ranks(simulation.platform, program.ranks, ranks_per_node, rule, options.seed);
  };
  simulation.placement = place(options.ranks_per_node);  // Now, so that a mistake costs no wait.

  ProgramRuns runs{.command = program.command, .platform = simulation.platform.name};
  const double load = machine_load();
  const Runner runner(!options.quiet);
  JobRequest real{.programs = {program}, .native = options.native.value_or(NativeChoice())};
  real.checks.unbuffered = options.checks.unbuffered;
  if (real.native->transport != NativeTransport::mpich) real.programs = simulation.programs;
  for (int count = 1; count <= repeats; ++count) {
    const JobResult result = runner.run(real, fmt::format("native run {} of {}", count, repeats));
    if (result.exit_status != 0) return {.failure = result};
    if (result.totals.simulated <= Time::zero()) {
      throw InputError(program.command, "it did not run from MPI_Init to MPI_Finalize",
                       "Name an MPI program");
    }
    runs.native = result.native.value_or(NativeFacts());
    runs.native_seconds.push_back(to_seconds(result.totals.simulated));
  }
  if (runs.native.nodes == 1) runs.warnings = shared_core_warnings(program.ranks, load);

  if (!options.ranks_per_node && !options.placement.machine_file) {
    simulation.placement = place(ranks_per_node_of(runs.native, program.ranks));
  }
  const JobResult result = runner.run(simulation, "simulated run");
  if (result.exit_status != 0) return {.failure = result};
  runs.placement = simulation.placement;
  runs.simulated_seconds = to_seconds(result.totals.simulated);
  return runs;
}

}  // namespace mpisim
