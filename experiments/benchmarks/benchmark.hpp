#pragma once

#include <string>
#include <vector>

#include "support/quantities.hpp"

namespace mpisim {

/// What `mpisim bench` knows of one benchmark. The measuring is done by the MPI program in
/// program/.
struct Benchmark {
  enum class Ranks { any, two_or_more, even, two_on_two_nodes };

  /// The memory that a job needs, the MPI library's copies included, in messages.
  struct Buffers {
    int per_rank = 0;
    int per_pair_of_ranks = 0;
  };

  std::string name;
  std::string summary;
  Ranks ranks = Ranks::any;
  Buffers buffers;
  std::vector<Bytes> default_sizes;  ///< Ascending.
  bool has_fixed_sizes = false;
};

const std::vector<Benchmark>& all_benchmarks();

/// Throws InputError.
const Benchmark& find_benchmark(const std::string& name);

/// How many ranks take part when the user has asked for `ranks`. Throws InputError.
int ranks_taking_part(const Benchmark& benchmark, int ranks);

}  // namespace mpisim
