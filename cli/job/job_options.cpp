#include "cli/job/job_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "cli/job/check_options.hpp"
#include "cli/job/native_options.hpp"
#include "platforms/platform_file.hpp"
#include "platforms/units.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

constexpr const char* default_platform = "gige";

/// The words that an option takes, in the order of its enumeration.
struct Choice {
  std::string option;
  std::vector<std::string> words;

  int index_of(const std::string& word) const {
    const auto found = std::ranges::find(words, word);
    if (found != words.end()) return static_cast<int>(found - words.begin());
    throw InputError(option, fmt::format("cannot take '{}'", word),
                     fmt::format("Use {}", fmt::join(words, " or ")));
  }
};

const Choice compute_choice{"--compute", {"measured", "none"}};
const Choice isolation_choice{"--isolation", {"auto", "process", "fiber"}};
const Choice model_choice{"--model", {"flow", "packet", "loggp"}};

void add_choice(CommandLine& line, const Choice& choice, const std::string& help,
                const std::function<void(int index)>& take) {
  line.option(choice.option, fmt::format("{}", fmt::join(choice.words, "|")), help,
              [&choice, take](const std::string& word) { take(choice.index_of(word)); });
}

Bytes parse_fold_size(const std::string& text) {
  const Bytes size = parse_size(text, "--fold");
  if (size == 0) {
    throw InputError("--fold", "0 would fold every allocation",
                     "Give a size above all whose contents the program needs, such as 1MiB");
  }
  return size;
}

Bytes parse_stack_size(const std::string& text) {
  constexpr Bytes smallest = 128 << 10;
  constexpr Bytes largest = Bytes{1} << 40;
  const Bytes size = parse_size(text, "--stack-size");
  if (size < smallest || size > largest) {
    throw InputError("--stack-size", fmt::format("cannot take '{}'", text),
                     "Give a size from 128KiB to 1024GiB, such as 64MiB");
  }
  return size;
}

}  // namespace

std::vector<std::string> JobOptions::platform_names() const {
  if (!platforms.empty()) return platforms;
  const char* from_environment = std::getenv("MPISIM_PLATFORM");
  const bool is_set = from_environment != nullptr && *from_environment != '\0';
  return {std::string(is_set ? from_environment : default_platform)};
}

std::vector<Platform> JobOptions::load_platforms() const {
  const std::vector<std::string> names = platform_names();
  std::vector<Platform> loaded;
  loaded.reserve(names.size());
  for (const std::string& name : names) loaded.push_back(load_platform(name, overrides));
  return loaded;
}

JobRequest JobOptions::start_request() const {
  if (platforms.size() > 1) {
    throw InputError("-p", "a job runs on one platform",
                     "Give it once; only `mpisim bench` compares several");
  }
  return {.platform = load_platforms().front(),
          .compute = compute,
          .isolation = isolation,
          .seed = seed,
          .fold = fold,
          .stack_size = stack_size,
          .checks = checks};
}

void add_job_options(CommandLine& line, JobOptions& options) {
  line.repeated_option(
      "-p,--platform", "P",
      fmt::format("Preset or YAML file (default: $MPISIM_PLATFORM, else {})", default_platform),
      options.platforms);
  line.option("--ppn", "K", "Ranks per node (default: 1, or the fewest that fit)",
              [&](const auto& text) { options.ranks_per_node = parse_rank_count(text, "--ppn"); });
  line.repeated_option("--set", "KEY=VALUE", "Override a key of the platform", options.overrides);
  add_choice(line, model_choice, "Network engine", [&](int index) {
    options.overrides.push_back("network.model=" + model_choice.words.at(index));
  });
  add_choice(
      line, compute_choice,
      fmt::format("Whether CPU time advances the clock (default: {})", name_of(options.compute)),
      [&](int index) { options.compute = static_cast<Compute>(index); });
  add_choice(line, isolation_choice, "What a rank is on this machine (default: auto)",
             [&](int index) { options.isolation = static_cast<Isolation>(index); });
  add_collective_options(line, options.collectives);
  line.option("--seed", "N", fmt::format("Seed of all that is random (default: {})", options.seed),
              [&](const auto& text) {
                options.seed =
                    parse_integer(text, "--seed", 0, std::numeric_limits<std::uint32_t>::max());
              });
  add_check_options(line, options.checks);
  add_native_option(line, options.native);
  if (options.offers_launcher) add_launcher_option(line, options.native);
  line.option("--fold", "SIZE", "Allocations this large share their pages and lose their contents",
              [&](const auto& text) { options.fold = parse_fold_size(text); });
  line.option("--stack-size", "SIZE", "Each rank's stack (default: ulimit -s)",
              [&](const auto& text) { options.stack_size = parse_stack_size(text); });
  line.option("--json", "FILE", "Write the results as JSON",
              [&](const auto& path) { options.json_path = path; });
  line.flag("--dry-run", "Check the options, the platform and the program, but run nothing",
            options.dry_run);
  line.flag("-q,--quiet", "No summary and no progress line", options.quiet);
}

void add_ranks_option(CommandLine& line, int& ranks) {
  ranks = default_ranks;
  line.option("-n", "N", fmt::format("Ranks; also -np (default: {})", default_ranks),
              [&ranks](const auto& text) { ranks = parse_rank_count(text, "-n"); });
}

int parse_rank_count(const std::string& text, const std::string& place) {
  return static_cast<int>(parse_integer(text, place, 1, most_ranks));
}

int checked_rank_total(std::int64_t total) {
  if (total > most_ranks) {
    throw InputError("-n", fmt::format("the programs have {} ranks together", total),
                     fmt::format("Ask for at most {}", most_ranks));
  }
  return static_cast<int>(total);
}

int total_ranks(const std::vector<Program>& programs) {
  std::int64_t total = 0;
  for (const Program& program : programs) total += program.ranks;
  return checked_rank_total(total);
}

std::string name_of(Compute compute) { return compute_choice.words.at(static_cast<int>(compute)); }

std::string name_of(Isolation isolation) {
  return isolation_choice.words.at(static_cast<int>(isolation));
}

std::string name_of(NetworkModel model) { return model_choice.words.at(static_cast<int>(model)); }

}  // namespace mpisim
