#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mpi_frontend/world/check_settings.hpp"
#include "platforms/placement.hpp"
#include "platforms/platform.hpp"
#include "simulator/launch/debug_choice.hpp"
#include "simulator/launch/native_choice.hpp"
#include "simulator/recording/depth.hpp"
#include "support/program.hpp"

namespace mpisim {

enum class Compute { measured, none };
enum class Isolation { automatic, process, fiber };

struct JobRequest {
  std::vector<Program> programs;  ///< Together they are MPI_COMM_WORLD, in this order.
  Platform platform;
  Placement placement;
  Compute compute = Compute::measured;
  Isolation isolation = Isolation::automatic;
  std::uint32_t seed = 1;           ///< Of all that is random.
  bool label_output = false;        ///< Start each line of output with "[rank] ".
  std::optional<Bytes> fold;        ///< The program's allocations of this size and more are folded.
  std::optional<Bytes> stack_size;  ///< Of each rank, in place of `ulimit -s`.
  CheckSettings checks;
  std::optional<int> universe_size;
  std::optional<double> wall_seconds_limit;
  std::optional<DebugChoice> debug;
  recording::Depth recording_depth = recording::Depth::off;
  std::string recording_path;  ///< An EventReader's, unless that is off.
  /// If set, nothing is simulated: the platform, the placement and their like are not read.
  std::optional<NativeChoice> native;
};

}  // namespace mpisim
