#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platforms/file/fields.hpp"
#include "platforms/platform.hpp"

namespace mpisim {

/// One key of a platform file. Reading, `--set`, writing and the reference all come from these.
struct Setting {
  std::string key;
  Field field;
  std::string help;
  std::optional<TopologyKind> only_for;

  bool applies_to(const Platform& platform) const {
    return !only_for || only_for == platform.network.topology.kind;
  }
};

/// Keys take effect in this order, whatever their order in a file, so one that resets others
/// stands before them. The keys of a section stand together.
using Settings = std::vector<Setting>;

/// The settings read and write their argument, and must not outlive it.
Settings settings_of(Platform& platform);
Settings settings_of(CostSegment& segment);

/// Null where there is no such key.
const Setting* find_setting(const Settings& settings, std::string_view key);

std::string kind_name(TopologyKind kind);

}  // namespace mpisim
