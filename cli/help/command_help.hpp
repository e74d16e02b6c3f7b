#pragma once

#include <string>
#include <vector>

namespace mpisim {

struct OptionHelp {
  std::vector<std::string> names;  ///< With their dashes.
  /// Empty for a flag. Completion goes by it: see completion.cpp for the names that it knows.
  std::string value_name;
  std::string summary;
  std::vector<std::string> attached_values;  ///< What may follow a flag's '='.
};

/// A word that may be a command's first operand.
struct ActionHelp {
  std::string name;
  std::string operand;  ///< What follows it, named like an option's value.
  std::string summary;
  std::vector<std::string> examples;  ///< With some, the action has a help text of its own.
};

/// What a command says of itself. Its `--help`, the man page and completion all follow from this.
struct CommandHelp {
  std::string command;
  std::string synopsis;
  std::string description;
  std::string actions_heading;
  std::vector<ActionHelp> actions;
  std::vector<OptionHelp> options;
  /// Sections that each have a heading, which ends in a colon, and indented lines.
  std::string epilogue;

  /// The epilogue, and then the first example of each action.
  std::string whole_epilogue() const;
  /// For one of the actions, or this very help if that has none of its own.
  CommandHelp narrowed_to(const std::string& action) const;
  std::string text() const;
};

/// Thrown for `--help`. `mpisim` prints the text and exits with status 0.
struct HelpRequest {
  explicit HelpRequest(std::string plain_text) : text(std::move(plain_text)) {}
  explicit HelpRequest(CommandHelp command) : text(command.text()), help(std::move(command)) {}

  std::string text;
  CommandHelp help;
};

}  // namespace mpisim
