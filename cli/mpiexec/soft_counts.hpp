#pragma once

#include <optional>
#include <string>
#include <vector>

namespace mpisim {

/// The rank counts that -soft allows, in the MPI standard's notation: "a", "a:b" or "a:b:step",
/// joined by commas.
class SoftCounts {
 public:
  /// Throws InputError.
  SoftCounts(const std::string& text, const std::string& place);

  /// Empty if no allowed count lies from 1 to `most`.
  std::optional<int> greatest_up_to(int most) const;

 private:
  struct Range {
    int low = 0;
    int high = 0;
    int step = 1;
  };

  static Range parse_range(const std::string& text, const std::string& place);

  std::vector<Range> ranges_;
};

}  // namespace mpisim
