#include "cli/platform_command.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <limits>
#include <optional>

#include "platforms/catalogue.hpp"
#include "platforms/placement.hpp"
#include "platforms/platform_file.hpp"
#include "platforms/spelling.hpp"
#include "platforms/topology/fat_tree.hpp"
#include "platforms/topology/figures.hpp"
#include "platforms/units.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

/// The size at which `show` describes an `auto` platform when it is given none.
constexpr int example_nodes = 64;

constexpr const char* platform_description =
    "Lists, shows and checks platforms. P is a preset or a YAML file.\n\n"
    "  list     The presets and the network technologies\n"
    "  show P   Every value of P, as a platform file, with the figures of its topology\n"
    "  check P  Whether P is valid\n"
    "  keys     Every key of a platform file\n";

constexpr const char* platform_examples =
    "Examples:\n"
    "  mpisim platform show infiniband -n 1024 --set network.topology.oversubscription=3\n"
    "  mpisim platform show gige > lab.yaml\n"
    "  mpisim platform check lab.yaml";

struct PlatformOptions {
  std::vector<std::string> overrides;
  std::optional<int> ranks;
  std::optional<int> ranks_per_node;
};

CommandLine::Handler take_count(const std::string& option, std::optional<int>& count) {
  return [option, &count](const std::string& text) {
    count = static_cast<int>(parse_integer(text, option, 1, std::numeric_limits<int>::max()));
  };
}

void print_catalogue(const std::string& title, Catalogue catalogue) {
  fmt::print("{}\n", title);
  for (const BuiltInFile& file : catalogue) fmt::print("  {:<16}{}\n", file.name, file.summary());
}

void print_list() {
  print_catalogue("Presets, for -p and `extends`:", presets());
  print_catalogue("\nTechnologies, for `network.technology`:", technologies());
}

void print_figures(const Platform& platform) {
  const int nodes = platform.nodes.count.value_or(example_nodes);
  const TopologyFigures figures = figures_of(*build_topology(platform.network, nodes));
  fmt::print("# nodes: {}{}\n", nodes,
             platform.nodes.count ? "" : " (an example: this platform grows to fit; see -n)");
  fmt::print("# switches: {}, with up to {} ports in use\n", figures.switches,
             figures.largest_switch);
  const TopologyShape& shape = platform.network.topology;
  if (shape.kind == TopologyKind::fat_tree && figures.switches > 1) {
    const int uplinks = edge_uplinks(shape);
    fmt::print("# uplinks of an edge switch: {} for {} nodes, or {:.4g}:1\n", uplinks,
               shape.nodes_per_switch, static_cast<double>(shape.nodes_per_switch) / uplinks);
  }
  fmt::print("# cables: {}\n", figures.cables);
  fmt::print("# diameter: {} links\n", figures.diameter);
  fmt::print("# bisection bandwidth: {} ({}) each way\n",
             exact_bit_rate(figures.bisection_bandwidth), format_rate(figures.bisection_bandwidth));
}

/// With -n, the platform must hold that job, and an `auto` one takes its size.
Platform load_for_job(const std::string& name, const PlatformOptions& options) {
  Platform platform = load_platform(name, options.overrides);
  if (options.ranks) {
    platform.nodes.count =
        place_in_blocks(platform, *options.ranks, options.ranks_per_node).cluster_nodes;
  } else if (options.ranks_per_node) {
    throw InputError("--ppn", "there are no ranks to place", "Give -n too");
  }
  return platform;
}

void act_on_platform(const std::string& action, const Arguments& names,
                     const PlatformOptions& options) {
  if (names.size() != 1) {
    throw InputError("platform " + action,
                     fmt::format("it takes one platform, not {}", names.size()),
                     "Name a preset or a YAML file");
  }
  const Platform platform = load_for_job(names.front(), options);
  if (action == "check") {
    fmt::print("{} is a valid platform\n", names.front());
    return;
  }
  fmt::print("{}\n", to_yaml(platform));
  print_figures(platform);
}

}  // namespace

int platform_command(const Arguments& arguments) {
  PlatformOptions options;
  CommandLine line("mpisim platform", "list | show P | check P | keys [OPTIONS]",
                   platform_description, platform_examples);
  line.repeated_option("--set", "KEY=VALUE", "Override a key of the platform", options.overrides);
  line.option("-n", "N", "Size the platform for a job of N ranks", take_count("-n", options.ranks));
  line.option("--ppn", "K", "Ranks per node of that job",
              take_count("--ppn", options.ranks_per_node));
  const Arguments operands = line.parse(arguments);

  const std::string action = operands.empty() ? "" : operands.front();
  if (action == "show" || action == "check") {
    act_on_platform(action, {operands.begin() + 1, operands.end()}, options);
  } else if (action != "list" && action != "keys") {
    throw InputError("platform",
                     operands.empty() ? "the action is missing" : "no action " + in_quotes(action),
                     suggest_among(action, {"list", "show", "check", "keys"}));
  } else if (arguments.size() > 1) {
    throw InputError("platform " + action, "it takes no arguments",
                     "For one platform, use `mpisim platform show P`");
  } else if (action == "list") {
    print_list();
  } else {
    fmt::print("{}", key_reference());
  }
  return EXIT_SUCCESS;
}

}  // namespace mpisim
