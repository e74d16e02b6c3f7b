#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "mpi_frontend/messaging/task.hpp"
#include "mpi_frontend/objects/error.hpp"

// How the ranks of a collective call on a file stay in step. These functions are collective, end
// only once every rank has called, and throw on all ranks or on none.

namespace mpisim {

class Communicator;
class Rank;
namespace collectives {
class Team;
}

/// Throws this rank's failure, or else that of the first rank that has one.
Task share_failure(collectives::Team& team, std::optional<MpiError> failure);

/// Runs `step`. Where it has not failed, but has on another rank, that rank's error is thrown.
void succeed_together(Rank& rank, Communicator& comm, const std::function<void()>& step);

/// Throws MPI_ERR_NOT_SAME unless all ranks pass one value.
void check_same(Rank& rank, Communicator& comm, std::int64_t value, const char* argument);

}  // namespace mpisim
