#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platforms/file/settings.hpp"

namespace mpisim {

/// What one file, or all the `--set` options together, assign.
using Assignments = std::vector<Assignment>;

/// The values in a mapping of sections and keys. Throws InputError for a key that is repeated or
/// not in `settings`.
Assignments assignments_in(const YamlValue& mapping, const std::string& origin,
                           const Settings& settings);

/// The same for one KEY=VALUE of the command line. A VALUE in brackets or braces is YAML.
Assignments assignments_in_option(const std::string& option, const Settings& settings);

/// Applies `assignments` in the order of `settings`. Of two for one key, the later stays.
void assign(const Assignments& assignments, const Settings& settings);

/// The last assignment to `key`, or null.
const Assignment* find_assignment(const Assignments& assignments, std::string_view key);

}  // namespace mpisim
