#pragma once

#include "simulator/recording/events.hpp"

namespace mpisim {

/// Something on its way to a rank's mailbox.
struct Flight {
  enum class Kind : std::uint8_t {
    local,      ///< The rank's own affair, such as the completion of a buffered send.
    message,    ///< A packet, a transfer or an operation of the storage.
    release,    ///< The word that a message has left.
    dismissal,  ///< The word that all ranks are in MPI_Finalize.
  };

  bool carries_data() const { return kind == Kind::message && label.has_data; }

  Kind kind = Kind::local;
  RankId sender = 0;
  RankId receiver = 0;
  recording::Label label;
  Bytes bytes = 0;
  std::uint64_t serial = 0;  ///< Unique in the run.
  Time sent{};
  Time arrives{};
  /// When the last of the ranks that it had to wait for reached its call.
  Time partners_ready{};
};

}  // namespace mpisim
