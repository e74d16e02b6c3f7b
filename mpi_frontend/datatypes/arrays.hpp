#pragma once

#include <span>

#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

/// The arguments of MPI_Type_create_subarray, with a list entry per dimension.
struct Subarray {
  std::span<const int> sizes;
  std::span<const int> subsizes;
  std::span<const int> starts;
  int order = 0;
};

/// The arguments of MPI_Type_create_darray.
struct DistributedArray {
  int ranks = 1;
  int rank = 0;
  std::span<const int> sizes;
  std::span<const int> distributions;
  std::span<const int> block_lengths;
  std::span<const int> grid;
  int order = 0;
};

DatatypeRef make_subarray(const Subarray& array, const Datatype& old);
DatatypeRef make_darray(const DistributedArray& array, const Datatype& old);

}  // namespace mpisim
