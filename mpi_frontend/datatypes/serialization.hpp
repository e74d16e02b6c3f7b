#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

/// Describes a type map to another rank, such as the target of a one-sided call. The size follows
/// the type's description, and a part that is used twice is described once.
std::vector<std::byte> serialize(const Datatype& type);

/// Gives a committed type with the same data and bounds, but without a recipe.
DatatypeRef deserialize(std::span<const std::byte> description);

}  // namespace mpisim
