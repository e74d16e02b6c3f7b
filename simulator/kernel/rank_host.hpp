#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "mpi_frontend/world/job.hpp"
#include "simulator/sources/code_place.hpp"

namespace mpisim {

class LastWords;
class SimulatedRank;

/// What ranks are on the host machine. Either way the scheduler gives each a fiber: the program
/// runs on it, or a proxy for the program's process does.
class RankHost {
 public:
  virtual std::span<std::byte> allocate_stack(RankId rank) = 0;

  /// The rank's whole life, on its fiber. Gives its exit status.
  virtual int run(SimulatedRank& rank) = 0;

  /// Around each of a rank's turns, on the scheduler's stack.
  virtual void switch_in(RankId /*rank*/) {}
  /// Gives what the rank has on its stack, wherever that is kept now.
  virtual std::span<const std::byte> switch_out(RankId /*rank*/, std::byte* /*stack_pointer*/) {
    return {};
  }
  /// The rank may well have one of the next turns.
  virtual void expect_turn(RankId /*rank*/) const {}
  /// Lets the scheduler read a waiting rank's stack and variables, until another's is needed.
  virtual void restore_stack(RankId /*rank*/) {}

  /// Where the buffer that `owner` offered under `key` is now, if ranks share our memory.
  virtual std::byte* locate(RankId /*owner*/, std::uint64_t key) {
    return reinterpret_cast<std::byte*>(key);
  }
  /// Whether what lies at `address` now will lie there during every rank's turn.
  virtual bool stays_in_place(const std::byte* /*address*/) const { return true; }

  /// Where an address in a rank's code lies. After the rank's end that takes `keep_code_maps`.
  virtual CodePlace locate_code(RankId rank, std::uintptr_t address) = 0;
  virtual void keep_code_maps() {}

  /// These two are for the rank's own turn: when a poll has failed, and when it exits or aborts.
  virtual void explain_poll(RankId rank, Stall& stall) = 0;
  virtual const LastWords* last_words(RankId rank) = 0;

  /// Gets ready to run the programs of a spawned world, whose ranks take the next ids. Gives the
  /// reason if it cannot.
  virtual std::string add_programs(std::vector<Program> programs, RankId parent) = 0;

 protected:
  ~RankHost() = default;
};

}  // namespace mpisim
