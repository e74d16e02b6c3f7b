#pragma once

#include <cstddef>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "mpi_frontend/world/transport.hpp"
#include "simulator/hosts/fiber/loaded_program.hpp"

namespace mpisim {

/// Makes the one process's streams look like a process's of each rank's own: standard output goes
/// out line by line, with each rank's unfinished line kept aside, and only rank 0 has input.
class StandardStreams {
 public:
  /// What a rank that is not running has as its streams.
  struct Saved {
    std::FILE* input = stdin;
    std::FILE* output = stdout;
    std::FILE* errors = stderr;
    std::string unfinished_line;
  };

  StandardStreams();

  /// The C++ streams that `program` uses, which hold their own formats and states.
  static std::vector<std::span<std::byte>> objects_used_by(const LoadedProgram& program);
  /// In a new rank, with its objects in place.
  void start_rank(RankId rank, const LoadedProgram& program) const;

  void switch_in(Saved& rank) const;
  void switch_out(Saved& rank) const;
  void print_unfinished_line(const Saved& rank) const;

  bool is_shared(const std::FILE* stream) const;
  /// For a shared stream: the running rank's use of it goes nowhere from now on.
  int close_for_running_rank(std::FILE* stream) const;

 private:
  Saved real_;
  std::FILE* nowhere_;
};

}  // namespace mpisim
