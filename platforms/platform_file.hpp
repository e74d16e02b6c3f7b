#pragma once

#include <string>
#include <vector>

#include "platforms/platform.hpp"

namespace mpisim {

/// Loads a preset or a file, then applies `overrides` (KEY=VALUE) as if they were one more file:
/// a technology among them comes first, and the last value of a key stays. Throws InputError.
Platform load_platform(const std::string& preset_or_path,
                       const std::vector<std::string>& overrides = {});

/// Reads a platform from `text`, which messages call `origin`. Throws InputError.
Platform parse_platform(const std::string& text, const std::string& origin);

/// Every key with its value. Parsing the result gives an equal platform.
std::string to_yaml(const Platform& platform);

/// A Markdown table of every key, with its type, default and meaning.
std::string key_reference();

}  // namespace mpisim
