#include <fmt/core.h>

#include "calls/datatypes.hpp"
#include "mpi_frontend/datatypes/arrays.hpp"
#include "mpi_frontend/datatypes/constructors.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

[[noreturn]] void reject_entry(const char* argument, std::span<const int> list, std::size_t index,
                               std::string_view rule) {
  reject_value(MPI_ERR_ARG, fmt::format("{}[{}]", argument, index).c_str(), list[index], rule);
}

void check_at_least(int least, std::span<const int> list, const char* argument) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i] < least) reject_entry(argument, list, i, fmt::format("must be at least {}", least));
  }
}

void check_lengths(std::span<const int> lengths) {
  check_at_least(0, lengths, "array_of_blocklengths");
}

void check_shape(std::span<const int> sizes, int order) {
  if (sizes.empty()) reject_value(MPI_ERR_ARG, "ndims", 0, "must be at least 1");
  if (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN) {
    reject_value(MPI_ERR_ARG, "order", order, "must be MPI_ORDER_C or MPI_ORDER_FORTRAN");
  }
}

void check_subarray(const Subarray& array) {
  check_at_least(0, array.sizes, "array_of_sizes");
  check_at_least(0, array.subsizes, "array_of_subsizes");
  check_at_least(0, array.starts, "array_of_starts");
  for (std::size_t i = 0; i < array.sizes.size(); ++i) {
    const int room = array.sizes[i] - array.subsizes[i];
    if (room < 0) {
      reject_entry("array_of_subsizes", array.subsizes, i,
                   fmt::format("the array's size there is {}", array.sizes[i]));
    }
    if (array.starts[i] > room) {
      reject_entry("array_of_starts", array.starts, i,
                   fmt::format("the subarray fits only up to {}", room));
    }
  }
}

void check_distribution(const DistributedArray& array, std::size_t i) {
  const int kind = array.distributions[i];
  if (kind == MPI_DISTRIBUTE_NONE) {
    if (array.grid[i] == 1) return;
    reject_entry("array_of_psizes", array.grid, i, "must be 1 for MPI_DISTRIBUTE_NONE");
  }
  if (kind != MPI_DISTRIBUTE_BLOCK && kind != MPI_DISTRIBUTE_CYCLIC) {
    reject_entry("array_of_distribs", array.distributions, i,
                 "must be MPI_DISTRIBUTE_BLOCK, _CYCLIC or _NONE");
  }
  const Count length = array.block_lengths[i];
  if (length == MPI_DISTRIBUTE_DFLT_DARG) return;
  if (length < 1) {
    reject_entry("array_of_dargs", array.block_lengths, i,
                 "must be positive or MPI_DISTRIBUTE_DFLT_DARG");
  }
  if (kind == MPI_DISTRIBUTE_BLOCK && length * array.grid[i] < array.sizes[i]) {
    reject_entry(
        "array_of_dargs", array.block_lengths, i,
        fmt::format("{} such blocks do not cover {} elements", array.grid[i], array.sizes[i]));
  }
}

void check_darray(const DistributedArray& array) {
  check_at_least(0, array.sizes, "array_of_gsizes");
  check_at_least(1, array.grid, "array_of_psizes");
  Count ranks = 1;
  for (std::size_t i = 0; i < array.sizes.size(); ++i) {
    check_distribution(array, i);
    if (ranks <= array.ranks) ranks *= array.grid[i];
  }
  if (ranks != array.ranks) {
    reject_value(MPI_ERR_ARG, "size", array.ranks, "must be the product of array_of_psizes");
  }
  if (array.rank < 0 || array.rank >= array.ranks) {
    reject_rank(MPI_ERR_RANK, "rank", array.rank, array.ranks);
  }
}

}  // namespace

void calls::type_contiguous(Rank& rank, int count, const Datatype& oldtype, MPI_Datatype& newtype) {
  newtype = rank.datatypes.add(make_contiguous(count, oldtype));
}

void calls::type_vector(Rank& rank, int count, int blocklength, int stride, const Datatype& oldtype,
                        MPI_Datatype& newtype) {
  newtype = rank.datatypes.add(make_vector(count, blocklength, stride, oldtype));
}

void calls::type_create_hvector(Rank& rank, int count, int blocklength, MPI_Aint stride,
                                const Datatype& oldtype, MPI_Datatype& newtype) {
  newtype = rank.datatypes.add(make_hvector(count, blocklength, stride, oldtype));
}

void calls::type_indexed(Rank& rank, std::span<const int> lengths,
                         std::span<const int> displacements, const Datatype& oldtype,
                         MPI_Datatype& newtype) {
  check_lengths(lengths);
  newtype = rank.datatypes.add(make_indexed(lengths, displacements, oldtype));
}

void calls::type_create_hindexed(Rank& rank, std::span<const int> lengths,
                                 std::span<const MPI_Aint> displacements, const Datatype& oldtype,
                                 MPI_Datatype& newtype) {
  check_lengths(lengths);
  newtype = rank.datatypes.add(make_hindexed(lengths, displacements, oldtype));
}

void calls::type_create_indexed_block(Rank& rank, int blocklength,
                                      std::span<const int> displacements, const Datatype& oldtype,
                                      MPI_Datatype& newtype) {
  newtype = rank.datatypes.add(make_indexed_block(blocklength, displacements, oldtype));
}

void calls::type_create_hindexed_block(Rank& rank, int blocklength,
                                       std::span<const MPI_Aint> displacements,
                                       const Datatype& oldtype, MPI_Datatype& newtype) {
  newtype = rank.datatypes.add(make_hindexed_block(blocklength, displacements, oldtype));
}

void calls::type_create_struct(Rank& rank, std::span<const int> lengths,
                               std::span<const MPI_Aint> displacements,
                               std::span<const MPI_Datatype> handles, MPI_Datatype& newtype) {
  check_lengths(lengths);
  std::vector<DatatypeRef> types;
  types.reserve(handles.size());
  for (const MPI_Datatype handle : handles) {
    types.emplace_back(find_datatype(rank, handle, "an entry of array_of_types"));
  }
  newtype = rank.datatypes.add(make_struct(lengths, displacements, types));
}

void calls::type_create_resized(Rank& rank, const Datatype& oldtype, MPI_Aint lb, MPI_Aint extent,
                                MPI_Datatype& newtype) {
  newtype = rank.datatypes.add(make_resized(oldtype, lb, extent));
}

void calls::type_create_subarray(Rank& rank, std::span<const int> sizes,
                                 std::span<const int> subsizes, std::span<const int> starts,
                                 int order, const Datatype& oldtype, MPI_Datatype& newtype) {
  const Subarray array{sizes, subsizes, starts, order};
  check_shape(array.sizes, order);
  check_subarray(array);
  newtype = rank.datatypes.add(make_subarray(array, oldtype));
}

void calls::type_create_darray(Rank& caller, int size, int rank, std::span<const int> gsizes,
                               std::span<const int> distribs, std::span<const int> dargs,
                               std::span<const int> psizes, int order, const Datatype& oldtype,
                               MPI_Datatype& newtype) {
  const DistributedArray array{size, rank, gsizes, distribs, dargs, psizes, order};
  check_shape(array.sizes, order);
  check_darray(array);
  newtype = caller.datatypes.add(make_darray(array, oldtype));
}

}  // namespace mpisim
