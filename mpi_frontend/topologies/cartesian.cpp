#include <fmt/core.h>

#include "calls/topologies.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/topologies/process_topology.hpp"

namespace mpisim {
namespace {

int checked_grid_size(const Communicator& comm, std::span<const int> dims) {
  long size = 1;
  for (const int length : dims) {
    if (length <= 0) reject_value(MPI_ERR_DIMS, "an element of dims", length, "must be positive");
    size *= length;
    if (size > comm.size()) {
      throw MpiError{MPI_ERR_ARG, fmt::format("dims asks for more than the communicator's {} ranks",
                                              comm.size())};
    }
  }
  return static_cast<int>(size);
}

int dimensions_of(const CartesianGrid& grid) { return static_cast<int>(grid.sizes.size()); }

/// How far apart the ranks of two neighbours are along an axis.
int stride_along(const CartesianGrid& grid, int axis) {
  int stride = 1;
  for (int later = axis + 1; later < dimensions_of(grid); ++later) stride *= grid.sizes[later];
  return stride;
}

int coordinate_of(const CartesianGrid& grid, int rank, int axis) {
  return rank / stride_along(grid, axis) % grid.sizes[axis];
}

void store_coordinates(const CartesianGrid& grid, int rank, std::span<int> coords) {
  if (coords.size() < grid.sizes.size()) {
    reject_value(MPI_ERR_ARG, "maxdims", std::ssize(coords),
                 fmt::format("the grid has {} dimensions", dimensions_of(grid)));
  }
  for (int axis = 0; axis < dimensions_of(grid); ++axis) {
    coords[axis] = coordinate_of(grid, rank, axis);
  }
}

/// MPI_PROC_NULL beyond an edge that does not wrap round.
int wrap_coordinate(const CartesianGrid& grid, int axis, long coordinate) {
  const int size = grid.sizes[axis];
  if (grid.is_periodic[axis] != 0) return static_cast<int>((coordinate % size + size) % size);
  return coordinate >= 0 && coordinate < size ? static_cast<int>(coordinate) : MPI_PROC_NULL;
}

int shifted_rank(const CartesianGrid& grid, int rank, int axis, long distance) {
  const int from = coordinate_of(grid, rank, axis);
  const int to = wrap_coordinate(grid, axis, from + distance);
  return to == MPI_PROC_NULL ? to : rank + (to - from) * stride_along(grid, axis);
}

/// Adds the members whose ranks differ from `corner` only along `axes`.
void add_subgrid(Group::Builder& members, const Group& group, const CartesianGrid& grid,
                 std::span<const int> axes, int corner) {
  if (axes.empty()) return members.add(group.id_of(corner));
  const IdRange line{corner, grid.sizes[axes.front()], stride_along(grid, axes.front())};
  if (axes.size() == 1) return members.add(group.slice(line));
  for (int position = 0; position < line.count; ++position) {
    add_subgrid(members, group, grid, axes.subspan(1), line[position]);
  }
}

}  // namespace

std::vector<int> neighbors_in_grid(const CartesianGrid& grid, int rank) {
  std::vector<int> neighbors;
  neighbors.reserve(2 * grid.sizes.size());
  for (int axis = 0; axis < dimensions_of(grid); ++axis) {
    neighbors.push_back(shifted_rank(grid, rank, axis, -1));
    neighbors.push_back(shifted_rank(grid, rank, axis, 1));
  }
  return neighbors;
}

void calls::cart_create(Rank& rank, Communicator& comm_old, std::span<const int> dims,
                        std::span<const int> periods, bool, MPI_Comm& comm_cart) {
  comm_cart = MPI_COMM_NULL;
  const Group members = comm_old.group.slice({0, checked_grid_size(comm_old, dims)});
  CartesianGrid grid{{dims.begin(), dims.end()}};
  for (const int period : periods) grid.is_periodic.push_back(period != 0 ? 1 : 0);
  comm_cart = add_topology(rank, comm_old, members, {std::move(grid)});
}

void calls::cart_sub(Rank& rank, Communicator& comm, const int* remain_dims, MPI_Comm& newcomm) {
  const auto& grid = topology_of<CartesianGrid>(comm);
  const std::span remains = checked_array(remain_dims, dimensions_of(grid), "remain_dims");
  CartesianGrid subgrid;
  std::vector<int> axes;
  int corner = comm.rank;
  for (int axis = 0; axis < dimensions_of(grid); ++axis) {
    if (remains[axis] == 0) continue;
    subgrid.sizes.push_back(grid.sizes[axis]);
    subgrid.is_periodic.push_back(grid.is_periodic[axis]);
    if (grid.sizes[axis] > 1) axes.push_back(axis);
    corner -= coordinate_of(grid, comm.rank, axis) * stride_along(grid, axis);
  }
  Group::Builder members;
  add_subgrid(members, comm.group, grid, axes, corner);
  newcomm = add_topology(rank, comm, members.build(), {std::move(subgrid)});
}

void calls::cart_map(Rank&, Communicator& comm, std::span<const int> dims, std::span<const int>,
                     int& newrank) {
  newrank = comm.rank < checked_grid_size(comm, dims) ? comm.rank : MPI_UNDEFINED;
}

void calls::cartdim_get(Rank&, Communicator& comm, int& ndims) {
  ndims = dimensions_of(topology_of<CartesianGrid>(comm));
}

void calls::cart_get(Rank&, Communicator& comm, std::span<int> dims, std::span<int> periods,
                     std::span<int> coords) {
  const auto& grid = topology_of<CartesianGrid>(comm);
  store_coordinates(grid, comm.rank, coords);
  store_values(grid.sizes, dims);
  store_values(grid.is_periodic, periods);
}

void calls::cart_rank(Rank&, Communicator& comm, const int* coords, int& rank) {
  const auto& grid = topology_of<CartesianGrid>(comm);
  const std::span coordinates = checked_array(coords, dimensions_of(grid), "coords");
  int found = 0;
  for (int axis = 0; axis < dimensions_of(grid); ++axis) {
    const int coordinate = wrap_coordinate(grid, axis, coordinates[axis]);
    if (coordinate == MPI_PROC_NULL) {
      reject_value(MPI_ERR_ARG, "an element of coords", coordinates[axis],
                   fmt::format("its dimension has size {} and is not periodic", grid.sizes[axis]));
    }
    found = found * grid.sizes[axis] + coordinate;
  }
  rank = found;
}

void calls::cart_coords(Rank&, Communicator& comm, int rank, std::span<int> coords) {
  const auto& grid = topology_of<CartesianGrid>(comm);
  check_rank(comm.group, rank, "rank");
  store_coordinates(grid, rank, coords);
}

void calls::cart_shift(Rank&, Communicator& comm, int direction, int disp, int& rank_source,
                       int& rank_dest) {
  const auto& grid = topology_of<CartesianGrid>(comm);
  if (direction < 0 || direction >= dimensions_of(grid)) {
    reject_value(MPI_ERR_DIMS, "direction", direction,
                 fmt::format("the grid has {} dimensions", dimensions_of(grid)));
  }
  rank_source = shifted_rank(grid, comm.rank, direction, -static_cast<long>(disp));
  rank_dest = shifted_rank(grid, comm.rank, direction, disp);
}

}  // namespace mpisim
