#include "cli/help/command_help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace mpisim {
namespace {

constexpr std::size_t help_width = 100;
constexpr std::size_t option_column = 30;

/// A term with its meaning, which starts in `column` and is wrapped to stay there.
std::string entry_text(const std::string& term, const std::string& meaning, std::size_t column) {
  std::string text;
  std::string line = "  " + term + " ";
  if (line.size() >= column) {
    text = "  " + term + "\n";
    line.clear();
  }
  line.resize(column - 1, ' ');
  std::istringstream words(meaning);
  for (std::string word; words >> word;) {
    if (line.size() + word.size() >= help_width) {
      text += line + "\n";
      line.assign(column - 1, ' ');
    }
    line += " " + word;
  }
  return text + line + "\n";
}

std::string followed_by(const std::string& word, const std::string& next) {
  return next.empty() ? word : word + " " + next;
}

std::string actions_text(const std::vector<ActionHelp>& actions) {
  std::size_t widest = 0;
  for (const ActionHelp& action : actions) {
    widest = std::max(widest, followed_by(action.name, action.operand).size());
  }
  std::string text;
  for (const ActionHelp& action : actions) {
    text += entry_text(followed_by(action.name, action.operand), action.summary, widest + 4);
  }
  return text;
}

std::string examples_text(const std::vector<std::string>& examples) {
  return fmt::format("Examples:\n  {}", fmt::join(examples, "\n  "));
}

}  // namespace

std::string CommandHelp::whole_epilogue() const {
  std::vector<std::string> examples;
  for (const ActionHelp& action : actions) {
    if (!action.examples.empty()) examples.push_back(action.examples.front());
  }
  if (examples.empty()) return epilogue;
  return (epilogue.empty() ? "" : epilogue + "\n\n") + examples_text(examples);
}

CommandHelp CommandHelp::narrowed_to(const std::string& action) const {
  const auto found = std::ranges::find(actions, action, &ActionHelp::name);
  if (found == actions.end() || found->examples.empty()) return *this;
  return {.command = command + " " + followed_by(action, found->operand),
          .synopsis = "[OPTIONS]",
          .description = found->summary + ".",
          .options = options,
          .epilogue = examples_text(found->examples)};
}

std::string CommandHelp::text() const {
  std::string text = fmt::format("Usage: {} {}\n\n{}\n", command, synopsis, description);
  if (!actions.empty()) text += fmt::format("\n{}:\n{}", actions_heading, actions_text(actions));
  text += "\nOptions:\n";
  for (const OptionHelp& option : options) {
    const std::string names = fmt::format("{}", fmt::join(option.names, ", "));
    text += entry_text(followed_by(names, option.value_name), option.summary, option_column);
  }
  return fmt::format("{}\n{}\n", text, whole_epilogue());
}

}  // namespace mpisim
