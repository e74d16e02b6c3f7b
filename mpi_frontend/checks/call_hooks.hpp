#pragma once

#include <initializer_list>
#include <optional>
#include <span>

#include "mpi_frontend/rank/rank.hpp"

// What the generated entry points call if the rank has a watcher, and what MPI_Init and
// MPI_Finalize call always.

namespace mpisim::checks {

/// Which ranks of a collective call send and receive what.
enum class Pattern : std::uint8_t {
  plain,    ///< No data of the program's.
  freeing,  ///< The same, and the last call on its object.
  broadcast,
  gather,
  scatter,
  allgather,
  alltoall,
  reduce,
  allreduce,
  reduce_scatter,
  scan,
  exscan,
  neighbor_allgather,
  neighbor_alltoall,
};

/// A collective's arguments for one direction, as the program gave them. They may mean nothing at
/// this rank.
struct BufferArguments {
  const void* address = nullptr;
  int count = 0;
  const int* counts = nullptr;
  const int* displacements = nullptr;
  const MPI_Aint* byte_displacements = nullptr;
  MPI_Datatype type = MPI_DATATYPE_NULL;
  const MPI_Datatype* types = nullptr;
  bool has_counts = false;  ///< The call is one that ends in v or w.
  bool has_types = false;
};

/// An argument that must be equal at all ranks of a group.
struct SharedArgument {
  const char* name;
  std::span<const int> values;
  bool is_logical = false;
};

struct CollectiveArguments {
  Pattern pattern = Pattern::plain;
  BufferArguments sent;
  BufferArguments received;
  std::optional<int> root;
  std::optional<MPI_Op> op;
  std::initializer_list<SharedArgument> shared;
  bool is_nonblocking = false;
};

/// Before the call's own work. `object` is the handle of its communicator, window or file.
[[gnu::cold]] void before_collective(Rank& rank, int object, const CollectiveArguments& arguments);
[[gnu::cold]] void after_making(Rank& rank, int handle, const CallSite& site);
[[gnu::cold]] void before_freeing(Rank& rank, int handle);

/// Gives the rank a watcher if the job's settings ask for one.
void start_watching(Rank& rank);
/// Once the program's last callback has run, and once all ranks have called MPI_Finalize.
void before_finalizing(Rank& rank);
void report_leftovers(Rank& rank);

}  // namespace mpisim::checks
