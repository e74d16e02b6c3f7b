#pragma once

#include <string>
#include <vector>

#include "platforms/file/settings.hpp"

namespace mpisim {

/// "section.key". The top of a file is the section "".
std::string join_keys(const std::string& section, const std::string& key);
std::vector<std::string> split_key(const std::string& key);

/// The keys and sections directly under `section`. None if it is not a section.
std::vector<std::string> keys_under(const std::string& section, const Settings& settings);

/// Throws the InputError for an `entry` that has no place in `section`, with the likeliest cure.
[[noreturn]] void refuse_unknown_key(const std::string& place, const std::string& section,
                                     const YamlValue& entry, const Settings& settings);

}  // namespace mpisim
