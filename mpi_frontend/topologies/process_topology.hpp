#pragma once

#include <span>
#include <variant>
#include <vector>

#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

/// Ranks lie in row-major order.
struct CartesianGrid {
  static constexpr int kind = MPI_CART;
  static constexpr const char* noun = "Cartesian";

  std::vector<int> sizes;
  std::vector<int> is_periodic;
};

struct NeighborGraph {
  static constexpr int kind = MPI_GRAPH;
  static constexpr const char* noun = "graph";

  std::vector<int> ends;  ///< Where each rank's neighbours end in `edges`.
  std::vector<int> edges;
};

/// Only this rank's edges.
struct DistributedGraph {
  static constexpr int kind = MPI_DIST_GRAPH;
  static constexpr const char* noun = "distributed graph";

  struct Side {
    std::vector<int> ranks;
    std::vector<int> weights;
  };
  Side sources;
  Side destinations;
  bool is_weighted = false;
};

struct ProcessTopology {
  std::variant<CartesianGrid, NeighborGraph, DistributedGraph> shape;
};

[[noreturn]] void reject_topology(const char* noun);

template <class Shape>
const Shape& topology_of(const Communicator& comm) {
  const Shape* shape = comm.topology ? std::get_if<Shape>(&comm.topology->shape) : nullptr;
  if (shape == nullptr) reject_topology(Shape::noun);
  return *shape;
}

/// Collective on `parent`. MPI_COMM_NULL unless this rank is among `members`. Ranks are never
/// reordered, which the standard allows.
MPI_Comm add_topology(Rank& rank, Communicator& parent, const Group& members,
                      ProcessTopology topology);

/// Along each axis in turn, the rank before and the rank after. Beyond an edge, MPI_PROC_NULL.
std::vector<int> neighbors_in_grid(const CartesianGrid& grid, int rank);
std::span<const int> neighbors_in_graph(const Communicator& comm, int rank);

/// Copies as many values as fit.
void store_values(std::span<const int> values, std::span<int> into);

}  // namespace mpisim
