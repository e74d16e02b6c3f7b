#include <algorithm>

#include "platforms/file/keys.hpp"
#include "platforms/platform_file.hpp"

namespace mpisim {
namespace {

std::string indentation(std::size_t depth) { return std::string(2 * depth, ' '); }

/// What follows a key's colon. A value of several lines starts on the next, one level deeper.
std::string after_colon(const std::string& value, std::size_t depth) {
  std::string text = value.starts_with('\n') ? "" : " ";
  for (const char letter : value) {
    text += letter;
    if (letter == '\n') text += indentation(depth + 1);
  }
  return text;
}

}  // namespace

std::string to_yaml(const Platform& platform) {
  Platform copy = platform;
  std::string text;
  std::vector<std::string> previous;
  for (const Setting& setting : settings_of(copy)) {
    if (!setting.field.write || !setting.applies_to(platform)) continue;
    const std::vector<std::string> words = split_key(setting.key);
    std::size_t depth = std::ranges::mismatch(words, previous).in1 - words.begin();
    for (; depth + 1 < words.size(); ++depth) text += indentation(depth) + words[depth] + ":\n";
    text += indentation(depth) + words[depth] + ":";
    text += after_colon(setting.field.write(), depth) + "\n";
    previous = words;
  }
  return text;
}

}  // namespace mpisim
