#pragma once

#include <string>
#include <string_view>

#include "mpi_frontend/rank/rank.hpp"

// The names of communicators, datatypes and windows. They are kept by handle, since predefined
// datatypes are shared by all ranks, and few objects ever get one.

namespace mpisim {

void set_object_name(Rank& rank, int handle, std::string_view name);
/// Empty if it has none.
std::string object_name(Rank& rank, int handle);
void forget_object_name(Rank& rank, int handle);

/// For messages: its name, or else what tells it from others.
std::string describe_communicator(Rank& rank, const Communicator& comm);

}  // namespace mpisim
