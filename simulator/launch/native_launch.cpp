#include "simulator/launch/native_launch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "mpi_frontend/native/pmi/pmi_client.hpp"
#include "simulator/launch/keeper_orders.hpp"
#include "simulator/launch/supervisor.hpp"
#include "simulator/programs/checked_program.hpp"
#include "simulator/system/shared_memory.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

void check_native_job(const KeeperOrders& orders, const Installation& installation) {
  const NativeChoice& choice = orders.choice;
  for (const Program& program : orders.programs) {
    if (choice.transport == NativeTransport::mpich) {
      find_program(program);
    } else {
      check_program(program, installation);
    }
  }
  if (!choice.launcher.empty() || std::getenv(PmiClient::socket_variable) == nullptr) return;
  static bool has_used_launcher = false;
  if (std::exchange(has_used_launcher, true)) {
    throw InputError("--native", "a launcher has started this mpisim, and serves only one job",
                     "Start mpisim by itself, and name the launcher with --launcher");
  }
}

KeeperReport report_after(const Supervision& end, const std::string& path,
                          const JobRequest& request) {
  if (end.interrupted_by != 0) {
    return {128 + end.interrupted_by, "the job " + describe_signal(end.interrupted_by)};
  }
  if (end.timed_out) return {status_of_time_limit, describe_time_limit(request.wall_seconds_limit)};
  std::string word;
  std::getline(std::ifstream(path), word, '\0');
  if (word.empty()) return {EXIT_FAILURE, "mpisim-keeper, the parent of the ranks, was killed"};
  return KeeperReport::of_word(word);
}

JobResult result_of(KeeperReport report, std::int64_t rank_count) {
  using Seconds = std::chrono::duration<double>;
  const RankReport& ranks = report.ranks;
  report.exit_statuses.resize(rank_count, -1);
  report.node_of_rank.resize(rank_count);
  JobResult result{report.exit_status, report.failure, report.exit_statuses};
  result.totals.simulated = ranks.longest;
  result.totals.messages = ranks.messages;
  result.totals.bytes = ranks.bytes;
  result.totals.seconds_computing = Seconds(ranks.computing).count();
  result.totals.seconds_in_mpi = Seconds(ranks.in_mpi).count();
  result.native = {ranks.transport.empty() ? "none" : ranks.transport,
                   std::ranges::max(report.node_of_rank) + 1, report.node_of_rank,
                   report.is_reported_elsewhere};
  if (ranks.slept) result.notes.emplace_back("waiting ranks slept, since they outnumber the cores");
  if (ranks.transport == "mpich") {
    result.notes.emplace_back("the messages inside MPICH's collectives are not counted");
  }
  return result;
}

PlacementOrder order_of(const std::vector<int>& node_of_rank, int nodes) {
  if (std::ranges::is_sorted(node_of_rank)) return PlacementOrder::block;
  for (int rank = 0; rank < std::ssize(node_of_rank); ++rank) {
    if (node_of_rank[rank] != rank % nodes) return PlacementOrder::listed;
  }
  return PlacementOrder::cyclic;
}

}  // namespace

void describe_native_job(JobRequest& request, const NativeFacts& facts) {
  request.platform.name = "native " + facts.transport;
  request.compute = Compute::measured;
  request.placement = {facts.nodes, facts.node_of_rank, order_of(facts.node_of_rank, facts.nodes)};
}

JobResult launch_natively(const JobRequest& request, const NativeChoice& choice,
                          const LaunchOptions& options) {
  const SharedMemory report_file(1);
  KeeperOrders orders{request.programs, choice, request.label_output, request.universe_size,
                      report_file.path()};
  if (request.checks.unbuffered) {
    for (Program& program : orders.programs) {
      program.environment.push_back(fmt::format("{}=none", CheckSettings::buffering_variable));
    }
  }
  check_native_job(orders, options.installation);

  ChildSetup keeper;
  keeper.path = options.installation.helpers() / "mpisim-keeper";
  keeper.arguments = orders.to_arguments();
  keeper.arguments.insert(keeper.arguments.begin(), keeper.path);
  keeper.signal_when_orphaned = SIGTERM;  // If we are killed, it is the one that clears up.
  // Totals are known only at the end, and asking for them would disturb the ranks.
  const auto show_no_progress = [](double /*wall_seconds*/) {};
  const Supervision end =
      supervise(keeper, request.wall_seconds_limit, show_no_progress, options.captured_output);

  JobResult result =
      result_of(report_after(end, report_file.path(), request), orders.total_ranks());
  result.wall_seconds = end.wall_seconds;
  return result;
}

}  // namespace mpisim
