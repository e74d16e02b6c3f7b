#pragma once

#include <cstdint>
#include <functional>

// How the ranks of a collective call on a file stay in step. Both functions are collective, return
// only once every rank has called, and throw on all ranks or on none.

namespace mpisim {

class Communicator;
class Rank;

/// Runs `step`. Where it has not failed, but has on another rank, that rank's error is thrown.
void succeed_together(Rank& rank, Communicator& comm, const std::function<void()>& step);

/// Throws MPI_ERR_NOT_SAME unless all ranks pass one value.
void check_same(Rank& rank, Communicator& comm, std::int64_t value, const char* argument);

}  // namespace mpisim
