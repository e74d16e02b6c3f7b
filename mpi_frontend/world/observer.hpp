#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mpi_frontend/world/call_site.hpp"
#include "mpi_frontend/world/transport.hpp"

namespace mpisim {

/// A step of a message or a collective as MPI's semantics see it, which packets do not show.
struct MessageNote {
  enum class Kind : std::uint8_t {
    send,
    send_complete,  ///< Only of a send with a request.
    receive_start,  ///< Likewise.
    receive,
    cancelled,
    collective,
    root,  ///< Of the call's collective, in `peer`.
  };

  Kind kind = Kind::send;
  int peer = 0;  ///< A rank in the communicator.
  int tag = 0;
  std::uint64_t context = 0;
  Bytes bytes = 0;
  std::uint64_t request = 0;  ///< Unique among the rank's pending ones. 0 in a blocking call.
};

struct CommunicatorNote {
  /// `count` ids, `stride` apart.
  struct Members {
    RankId first = 0;
    int count = 0;
    int stride = 1;
  };

  std::uint64_t context = 0;
  std::string name;            ///< Empty if it has none yet.
  std::vector<Members> group;  ///< Both are empty if only the name is new.
  std::vector<Members> remote_group;
};

/// Hears what one rank does, for `--report` and `--trace`. Other runs have none.
class Observer {
 public:
  /// Around the same calls as Clock's two.
  virtual void enter_call(const CallSite& site) = 0;
  virtual void leave_call() = 0;

  virtual void note(const CommunicatorNote& communicator) = 0;
  /// To be called only if `wants_message_notes`.
  virtual void note(const MessageNote& step) = 0;

  bool wants_message_notes = false;

 protected:
  ~Observer() = default;
};

}  // namespace mpisim
