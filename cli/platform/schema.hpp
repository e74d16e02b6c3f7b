#pragma once

#include <string>
#include <vector>

#include "platforms/platform_file.hpp"

namespace mpisim {

/// The JSON Schema of platform files, for editors.
std::string platform_schema();

/// The values of a key that takes one of a few words, else none.
std::vector<std::string> words_allowed_for(const KeyDescription& key);

}  // namespace mpisim
