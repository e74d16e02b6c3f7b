#pragma once

#include <cstddef>

#include "mpi_frontend/datatypes/predefined.hpp"
#include "mpi_frontend/operations/operation.hpp"

namespace mpisim {

/// Sets `in_out[i] = in[i] op in_out[i]` in two arrays of a predefined type. They need not be
/// aligned, and the padding in pairs is not touched.
using Kernel = void (*)(const std::byte* in, std::byte* in_out, Count count);

/// Null if this arithmetic is not defined on this predefined type.
Kernel find_kernel(OperationKind kind, const Datatype& type);

}  // namespace mpisim
