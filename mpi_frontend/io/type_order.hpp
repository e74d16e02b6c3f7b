#pragma once

#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

/// How the runs of a type's data follow each other, from best to worst.
enum class RunOrder : std::uint8_t { ascending, overlapping, descending };

/// Takes time in proportion to the type's description, however many runs that stands for.
RunOrder run_order(const Datatype& type);

}  // namespace mpisim
