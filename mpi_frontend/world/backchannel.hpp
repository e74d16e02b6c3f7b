#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mpi_frontend/world/transport.hpp"

namespace mpisim {

/// One collective call, as all of its ranks name it.
struct Meeting {
  std::uint64_t context = 0;
  RankId first_member = 0;  ///< Communicators with no rank in common may share a context.
  std::uint64_t number = 0;
  int parties = 0;
  bool keeps_all_notes = false;
};

/// What only a simulation can offer to checks. Notes travel outside the network: they take no time,
/// count as no message, and wake nobody.
class Backchannel {
 public:
  /// The note can be taken before any packet that is sent after it.
  virtual void send_note(RankId to, const std::string& note) = 0;
  virtual std::vector<std::string> take_notes() = 0;

  /// Never waits. The first party gets nothing, and the others get the first one's note. If all
  /// notes are kept, the last party gets them all, with its own at the end.
  virtual std::vector<std::string> meet(const Meeting& meeting, const std::string& note) = 0;

  /// `cookie` completes after `patience`, or soon after all ranks have come to wait or to poll.
  virtual void linger(Time patience, Cookie cookie) = 0;

 protected:
  ~Backchannel() = default;
};

}  // namespace mpisim
