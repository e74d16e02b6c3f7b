#include "simulator/launch/isolation_choice.hpp"

#include <fmt/core.h>

#include "simulator/programs/fiber_safety.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

constexpr std::size_t most_ranks_of_small_job = 64;
/// Swapping more than this takes longer than handing over to another process.
constexpr Bytes most_data_worth_swapping = 256 << 10;

std::string fiber_obstacle(const JobRequest& request, const std::vector<CheckedProgram>& programs) {
  if (programs.size() > 1) return "the job has several programs";
  if (programs.front().executable.is_script) return "the program is a script";
  if (request.label_output) return "output is labelled by rank";
  return "";
}

}  // namespace

IsolationChoice choose_isolation(const JobRequest& request,
                                 const std::vector<CheckedProgram>& programs) {
  const bool is_small = request.placement.node_of_rank.size() <= most_ranks_of_small_job;
  const bool is_automatic = request.isolation == Isolation::automatic;
  if (request.isolation == Isolation::process || (is_automatic && is_small)) return {};

  const std::string obstacle = fiber_obstacle(request, programs);
  if (!is_automatic && !obstacle.empty()) {
    throw InputError("--isolation fiber", obstacle, "Use --isolation process");
  }
  std::string reason = obstacle.empty() ? fiber_hazard(programs.front()) : obstacle;
  if (!is_automatic) {
    if (reason.empty()) return {Isolation::fiber};
    return {Isolation::fiber, "",
            fmt::format("fibers may give this program wrong results: {}", reason)};
  }
  if (const Bytes data = programs.front().executable.writable_bytes;
      reason.empty() && data > most_data_worth_swapping) {
    reason = fmt::format("its {} of static data would be slow to swap", format_bytes(data));
  }
  if (reason.empty()) return {Isolation::fiber};
  return {Isolation::process, fmt::format("ranks are processes, not fibers, because {}", reason)};
}

}  // namespace mpisim
