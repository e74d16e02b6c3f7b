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
  StandardStreams();

  /// The C++ streams that `program` uses, which hold their own formats and states.
  static std::vector<std::span<std::byte>> objects_used_by(const LoadedProgram& program);
  /// In a new rank, with its objects in place.
  static void start_rank(RankId rank, const LoadedProgram& program);

  void switch_in(RankId rank, std::string& unfinished_line) const;
  static void switch_out(std::string& unfinished_line);

 private:
  std::FILE* input_ = stdin;
  std::FILE* no_input_;
};

}  // namespace mpisim
