#include "cli/job/native_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "cli/job/job_options.hpp"
#include "cli/shell_words.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

NativeChoice& chosen(std::optional<NativeChoice>& choice) {
  return choice ? *choice : choice.emplace();
}

}  // namespace

void add_native_option(CommandLine& line, std::optional<NativeChoice>& choice) {
  line.flag_with_value("--native", native_transport_names,
                       "Run for real; choose with =shm, =tcp, =verbs or =mpich",
                       [&choice](const std::string& word) {
                         chosen(choice).transport = parse_native_transport(word, "--native");
                       });
}

void add_launcher_option(CommandLine& line, std::optional<NativeChoice>& choice) {
  line.option("--launcher", "COMMAND", "Run for real, on ranks that Hydra or srun starts",
              [&choice](const std::string& command) {
                chosen(choice).launcher = split_words(command, "--launcher");
                if (!chosen(choice).launcher.empty()) return;
                throw InputError("--launcher", "the command is empty",
                                 "Give one, such as 'mpiexec.hydra -f hosts.txt'");
              });
}

NativeTransport parse_native_transport(const std::string& word, const std::string& place) {
  const auto& names = native_transport_names;
  const auto found = std::ranges::find(names, word);
  if (found == names.end()) {
    throw InputError(place, fmt::format("cannot take '{}'", word),
                     fmt::format("Use {}", fmt::join(names, " or ")));
  }
  return static_cast<NativeTransport>(found - names.begin());
}

void refuse_simulation_options(const CommandLine& line, const NativeChoice& choice) {
  static const std::set<std::string> meaningful{"--native", "--launcher", "-n",       "--seed",
                                                "--json",   "--quiet",    "--sizes",  "--summary",
                                                "--report", "--trace",    "--dry-run"};
  for (const std::string& name : line.given_options()) {
    if (meaningful.contains(name)) continue;
    if (name == "--collectives" || name == "--algorithm" || name == "--algorithms") {
      if (choice.transport != NativeTransport::mpich) continue;
      throw InputError(name, "the system's MPICH chooses its own algorithms",
                       "Leave it out, or use mpisim's own transport with --native");
    }
    if (name == "--buffering") {
      if (choice.transport != NativeTransport::mpich) continue;
      throw InputError(name, "the system's MPICH buffers as it likes",
                       "Leave it out, or use mpisim's own transport with --native");
    }
    if (name == "--check" || name == "--shuffle") {
      throw InputError(name, "it needs the simulator's view of all ranks, and this run is native",
                       "Leave out --native to look for mistakes");
    }
    if (name == "--ppn") {
      throw InputError(name, "a native run does not place ranks, its launcher does",
                       "Leave it out, or use --launcher 'mpiexec.hydra -f HOSTS -ppn K'");
    }
    throw InputError(name, "it shapes a simulation, and this run is native",
                     "Leave it out, or leave out --native");
  }
}

bool stays_on_this_machine(const NativeChoice& choice) {
  return choice.launcher.empty() && std::getenv("PMI_SIZE") == nullptr;
}

int native_rank_count(const CommandLine& line, int ranks) {
  const char* size = std::getenv("PMI_SIZE");
  if (size == nullptr) return ranks;
  const int launched = parse_rank_count(size, "PMI_SIZE");
  if (launched != ranks && std::ranges::count(line.given_options(), "-n") > 0) {
    throw InputError("-n", fmt::format("the launcher has started {} ranks", launched),
                     "Give the count to the launcher alone");
  }
  return launched;
}

}  // namespace mpisim
