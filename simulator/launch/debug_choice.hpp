#pragma once

#include <cstdint>
#include <optional>

namespace mpisim {

struct DebugChoice {
  int rank = 0;
  /// Of gdbserver, on loopback; 0 for any that is free. Without one, gdb takes the terminal.
  std::optional<std::uint16_t> port;
};

}  // namespace mpisim
