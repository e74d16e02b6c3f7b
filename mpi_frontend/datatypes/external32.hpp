#pragma once

#include "mpi_frontend/datatypes/typed_buffer.hpp"

// MPI's portable data representation: big-endian, IEEE, with fixed sizes and no padding.

namespace mpisim {

/// Of one element.
inline Bytes external_size(const Datatype& type) { return type.measures().external_size; }

/// These write and read `data.count * external_size(*data.type)` bytes. An integer that is narrower
/// outside, such as a long, loses its high bytes.
void pack_external(const TypedBuffer& data, std::byte* into);
void unpack_external(const std::byte* packed, const TypedBuffer& data);

}  // namespace mpisim
