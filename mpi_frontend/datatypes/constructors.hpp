#pragma once

#include <span>

#include "mpi_frontend/datatypes/datatype.hpp"

// The standard's type constructors. Their callers have checked the arguments.

namespace mpisim {

DatatypeRef make_duplicate(const Datatype& old);
DatatypeRef make_contiguous(int count, const Datatype& old);
DatatypeRef make_vector(int count, int length, int stride, const Datatype& old);
DatatypeRef make_hvector(int count, int length, Displacement stride, const Datatype& old);
DatatypeRef make_indexed(std::span<const int> lengths, std::span<const int> displacements,
                         const Datatype& old);
DatatypeRef make_hindexed(std::span<const int> lengths, std::span<const Displacement> displacements,
                          const Datatype& old);
DatatypeRef make_indexed_block(int length, std::span<const int> displacements, const Datatype& old);
DatatypeRef make_hindexed_block(int length, std::span<const Displacement> displacements,
                                const Datatype& old);
DatatypeRef make_struct(std::span<const int> lengths, std::span<const Displacement> displacements,
                        std::span<const DatatypeRef> types);
DatatypeRef make_resized(const Datatype& old, Displacement lower_bound, Displacement extent);

}  // namespace mpisim
