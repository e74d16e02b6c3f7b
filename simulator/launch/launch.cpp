#include "simulator/launch/launch.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstring>

#include "simulator/board/job_board.hpp"
#include "simulator/hosts/fiber/stack_size.hpp"
#include "simulator/launch/isolation_choice.hpp"
#include "simulator/launch/supervisor.hpp"

namespace mpisim {
namespace {

/// As timeout(1) has it.
constexpr int status_of_time_limit = 124;

/// In whole seconds, so that differences of clock readings round alike in every run.
ClockOrigins clocks_now() {
  using namespace std::chrono;
  return {floor<seconds>(system_clock::now().time_since_epoch()),
          floor<seconds>(steady_clock::now().time_since_epoch())};
}

/// A fiber job's scheduler runs inside the program; that of a process job is a program of its own.
ChildSetup scheduler_setup(Isolation isolation, const CheckedProgram& program,
                           const Installation& installation) {
  ChildSetup setup;
  if (isolation == Isolation::fiber) {
    setup = program.setup;
    setup.environment.preload_runtime(installation.libraries(), "libmpisim_fibers.so");
  } else {
    setup.path = installation.helpers() / "mpisim-scheduler";
    setup.arguments = {setup.path};
    setup.signal_when_orphaned = SIGTERM;
  }
  return setup;
}

/// The job's process ended without a word.
Outcome explain_sudden_end(int wait_status, const JobBoard::Live& live) {
  const std::string who =
      live.running_fiber < 0 ? "the job" : fmt::format("rank {}", live.running_fiber);
  if (!WIFSIGNALED(wait_status)) {
    const int status = WEXITSTATUS(wait_status);
    return {status != 0 ? status : status_of_mpi_error,
            fmt::format("{} exited with status {} before all ranks had ended", who, status)};
  }
  std::string failure = fmt::format("{} {}", who, describe_signal(WTERMSIG(wait_status)));
  if (live.overflowed_stack > 0) {
    failure += fmt::format(": it overran its stack of {} KiB. Raise `ulimit -s`",
                           live.overflowed_stack >> 10);
  }
  return {128 + WTERMSIG(wait_status), failure};
}

Outcome outcome_of(const Supervision& end, const JobBoard& board, const JobRequest& request) {
  if (end.interrupted_by != 0) {
    return {128 + end.interrupted_by,
            fmt::format("interrupted by signal {} ({}) at {} of simulated time", end.interrupted_by,
                        strsignal(end.interrupted_by), format_time(board.live().totals.simulated))};
  }
  if (end.timed_out) {
    return {status_of_time_limit, fmt::format("the job passed its time limit of {} s of wall time",
                                              request.wall_seconds_limit.value_or(0))};
  }
  if (board.live().has_outcome) return board.outcome();
  return explain_sudden_end(end.wait_status, board.live());
}

}  // namespace

JobResult launch(const JobRequest& request, const LaunchOptions& options) {
  // A parent that ignores this signal would deny us our children's statuses.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<CheckedProgram> programs;
  programs.reserve(request.programs.size());
  for (const Program& program : request.programs) {
    programs.push_back(check_program(program, options.installation));
  }
  const IsolationChoice choice = choose_isolation(request, programs);
  if (!choice.warning.empty()) fmt::print(stderr, "mpisim: warning: {}.\n", choice.warning);

  const JobBoard board({request, options.installation, clocks_now()});
  ChildSetup scheduler = scheduler_setup(choice.isolation, programs.front(), options.installation);
  scheduler.environment.set(job_variable, board.path());
  const auto tick = [&](double wall_seconds) {
    if (options.on_progress) options.on_progress(board.live().totals, wall_seconds);
  };
  const Supervision end =
      supervise(scheduler, request.wall_seconds_limit, tick, options.captured_output);

  const Outcome outcome = outcome_of(end, board, request);
  JobResult result{outcome.exit_status, outcome.failure,  outcome.exit_statuses,
                   board.live().totals, end.wall_seconds, choice.isolation};
  const std::size_t ranks = request.placement.node_of_rank.size();
  result.exit_statuses.resize(ranks, -1);
  if (!choice.note.empty()) result.notes.push_back(choice.note);
  if (choice.isolation == Isolation::fiber && fiber_stack_size(ranks) < fiber_stack_size(1)) {
    result.notes.push_back(fmt::format("each rank's stack is {} KiB, less than `ulimit -s`",
                                       fiber_stack_size(ranks) >> 10));
  }
  return result;
}

}  // namespace mpisim
