#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/help/command_help.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's
class App;
}

namespace mpisim {

using Arguments = std::vector<std::string>;

/// The options of one command. It keeps CLI11, which is slow to compile, in one source file, and
/// keeps a program's arguments away from it.
class CommandLine {
 public:
  using Handler = std::function<void(const std::string& value)>;

  /// Help is "Usage: `command` `synopsis`", the description, the options and the epilogue.
  CommandLine(const std::string& command, const std::string& synopsis,
              const std::string& description, const std::string& epilogue);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  /// The words that may be the first operand.
  void actions(const std::string& heading, const std::vector<ActionHelp>& actions);
  /// `names` is as in "-p,--platform".
  void flag(const std::string& names, const std::string& help, bool& given);
  /// A flag that may have "=VALUE", and has the first of `values` without.
  void flag_with_value(const std::string& name, const std::vector<std::string>& values,
                       const std::string& help, const Handler& take);
  void option(const std::string& names, const std::string& value_name, const std::string& help,
              const Handler& take);
  void repeated_option(const std::string& names, const std::string& value_name,
                       const std::string& help, std::vector<std::string>& values);

  /// The first operand. Throws InputError unless it is one of the actions.
  std::string action_among(const Arguments& operands) const;
  bool takes_value(const std::string& name) const;
  /// Throws InputError for the likes of `--native tcp`, unless a file has that name.
  void refuse_detached_value(const std::string& flag, const std::string& next_word) const;
  /// After parsing: the options that the user gave, by their long names where they have one.
  std::vector<std::string> given_options() const;

  /// Reads options wherever they stand, and returns the other arguments.
  /// Throws InputError or HelpRequest.
  Arguments parse(const Arguments& arguments);
  /// The same, but the first argument that is no option ends the options.
  Arguments parse_leading_options(const Arguments& arguments);

 private:
  Arguments parse(const Arguments& arguments, bool operand_ends_options);
  std::string remedy_for_unknown(const std::string& name) const;
  CommandHelp help() const;

  CommandHelp help_;  ///< But for the options, which CLI11 keeps.
  std::map<std::string, std::vector<std::string>> values_of_flags_;
  std::unique_ptr<CLI::App> app_;
};

/// Reads a whole number from `least` to `most`. Throws InputError, which names `place`.
std::int64_t parse_integer(const std::string& text, const std::string& place, std::int64_t least,
                           std::int64_t most);

bool is_whole_number(const std::string& word);

}  // namespace mpisim
