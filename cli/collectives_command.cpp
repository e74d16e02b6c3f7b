#include "cli/collectives_command.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "platforms/collectives/rule_file.hpp"
#include "platforms/collectives/rule_words.hpp"
#include "platforms/units.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

const std::vector<ActionHelp> collectives_actions{
    {"list",
     "",
     "The built-in rules, and each collective's algorithms",
     {"mpisim collectives list", "mpisim bench allreduce -n 64 --ppn 8 --algorithms all"}},
    {"show",
     "RULES",
     "Built-in rules as their file; a file with all that it extends",
     {"mpisim collectives show openmpi > mine.yaml"}},
    {"check",
     "RULES",
     "Says whether they are valid",
     {"mpisim collectives check mine.yaml", "mpisim run -n 64 --collectives mine.yaml ./solver"}}};

void print_offer(const collectives::Offer& offer) {
  std::string text(offer.summary);
  if (offer.segment) {
    text += "; segments: " + (*offer.segment > 0 ? exact_bytes(*offer.segment) : "optional");
  }
  if (offer.needs != 0) text += "; needs " + collectives::traits_text(offer.needs);
  fmt::print("  {:<23}{}\n", name_of(offer.algorithm), text);
}

void print_rules_and_algorithms() {
  fmt::print("Rules:\n");
  for (const BuiltInFile& file : collectives::built_in_rules()) {
    fmt::print("  {:<9}{}\n", file.name, file.summary());
  }
  std::optional<collectives::Collective> heading;
  for (const collectives::Offer& offer : collectives::all_offers()) {
    if (heading != offer.collective) fmt::print("\n{}:\n", name_of(offer.collective));
    heading = offer.collective;
    print_offer(offer);
  }
}

}  // namespace

int collectives_command(const Arguments& arguments) {
  CommandLine line("mpisim collectives", "list | show RULES | check RULES",
                   "Shows the rules by which collective calls choose their algorithms.", "");
  line.actions("Actions", collectives_actions);
  const Arguments operands = line.parse(arguments);
  const std::string action = line.action_among(operands);
  const std::string place = "collectives " + action;
  if (action == "list") {
    if (operands.size() > 1) throw InputError(place, "it takes no arguments", "Leave them out");
    print_rules_and_algorithms();
    return EXIT_SUCCESS;
  }
  if (operands.size() != 2) {
    throw InputError(place, "it takes one name", "Give mpich, msmpi, openmpi or a YAML file");
  }
  const collectives::RuleFile file = collectives::load_rules(operands[1], place);
  if (action == "check") {
    fmt::print("{} holds valid rules\n", operands[1]);
  } else if (const BuiltInFile* built_in = find_in(collectives::built_in_rules(), operands[1])) {
    fmt::print("{}", built_in->text);
  } else {
    fmt::print("{}", to_yaml(file));
  }
  return EXIT_SUCCESS;
}

}  // namespace mpisim
