#pragma once

namespace mpisim {

/// How hard a job looks for the program's mistakes.
struct CheckSettings {
  bool check = false;       ///< --check
  bool unbuffered = false;  ///< --buffering none
  bool shuffle = false;     ///< --shuffle

  /// Tells native ranks of `unbuffered`, by the value "none".
  static constexpr const char* buffering_variable = "MPISIM_BUFFERING";
};

}  // namespace mpisim
