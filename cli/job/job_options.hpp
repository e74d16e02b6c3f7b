#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/job/collective_options.hpp"
#include "cli/job/placement_options.hpp"
#include "simulator/launch/job_request.hpp"

namespace mpisim {

inline constexpr int default_ranks = 2;
inline constexpr int most_ranks = 1 << 24;

/// What `run`, `bench` and `mpiexec` let the user choose for a job as a whole.
struct JobOptions {
  std::vector<std::string> platforms;
  std::vector<std::string> overrides;
  std::optional<int> ranks_per_node;
  PlacementOptions placement;
  CollectiveOptions collectives;
  Compute compute = Compute::measured;
  Isolation isolation = Isolation::automatic;
  std::uint32_t seed = 1;
  CheckSettings checks;
  std::optional<NativeChoice> native;
  std::optional<Bytes> fold;
  std::optional<Bytes> stack_size;
  std::optional<std::string> json_path;
  std::optional<std::string> findings_path;
  std::optional<std::string> report_path;  ///< Of a run. Other commands have pages of their own.
  std::optional<std::string> trace_path;
  bool dry_run = false;
  bool quiet = false;
  bool offers_launcher = true;  ///< Not in `mpiexec`, where --launcher is an option of Hydra's.

  /// Those of -p, else MPISIM_PLATFORM's, else the default.
  std::vector<std::string> platform_names() const;
  /// Each with the overrides.
  std::vector<Platform> load_platforms() const;
  /// A request with the one platform and the settings, but no programs or placement yet.
  JobRequest start_request() const;
};

/// The values that `options` has now are the defaults.
void add_job_options(CommandLine& line, JobOptions& options);
void add_ranks_option(CommandLine& line, int& ranks);

int parse_rank_count(const std::string& text, const std::string& place);
/// These throw InputError past `most_ranks`.
int checked_rank_total(std::int64_t total);
int total_ranks(const std::vector<Program>& programs);

/// As the options spell them.
std::string name_of(Compute compute);
std::string name_of(Isolation isolation);
std::string name_of(NetworkModel model);

}  // namespace mpisim
