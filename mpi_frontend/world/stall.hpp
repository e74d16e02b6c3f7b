#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mpi_frontend/world/finding.hpp"

namespace mpisim {

/// Something that another rank must do before a wait can end.
struct Need {
  enum class Kind : std::uint8_t { message, receiver, collective, window };
  static constexpr int any = -1;

  Kind kind = Kind::message;
  RankId peer = any;
  int tag = any;  ///< For a collective, how many came before it on its communicator.
  std::uint64_t context = 0;
  std::string communicator;  ///< Empty for one that the program does not know, such as a file's.
  InvolvedCall started_by;   ///< Has no caller if that is the call that waits.
};

struct UnreceivedMessage {
  RankId from = 0;
  int tag = 0;
  std::uint64_t context = 0;
  std::string communicator;
  InvolvedCall sent_by;  ///< Has no caller if the message does not tell it.
  bool is_collective = false;
};

struct CollectiveCount {
  std::uint64_t context = 0;
  int entered = 0;
};

/// What a rank that gets nowhere says of itself. The lists hold only their first few items.
struct Stall {
  InvolvedCall call;
  std::string details;  ///< Such as "from rank 1, tag 7, on MPI_COMM_WORLD".
  std::vector<Need> needs;
  std::vector<UnreceivedMessage> unreceived;
  std::vector<CollectiveCount> collectives;  ///< One for each of its communicators.
};

}  // namespace mpisim
