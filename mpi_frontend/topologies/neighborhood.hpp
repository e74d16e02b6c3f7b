#pragma once

#include "mpi_frontend/topologies/process_topology.hpp"

namespace mpisim {

/// Whom a rank hears from and sends to in a neighbourhood collective.
class Neighborhood {
 public:
  explicit Neighborhood(const Communicator& comm) {
    if (!comm.topology) reject_topology("process");
    if (const auto* graph = std::get_if<DistributedGraph>(&comm.topology->shape)) {
      sources = graph->sources.ranks;
      destinations = graph->destinations.ranks;
    } else if (const auto* grid = std::get_if<CartesianGrid>(&comm.topology->shape)) {
      in_grid_ = neighbors_in_grid(*grid, comm.rank);
      sources = destinations = in_grid_;
    } else {
      sources = destinations = neighbors_in_graph(comm, comm.rank);
    }
  }
  Neighborhood(const Neighborhood&) = delete;
  Neighborhood& operator=(const Neighborhood&) = delete;

  /// Messages between two ranks match in order. On a periodic axis of size 1 or 2, both neighbours
  /// are one rank, and what it gets first, from before, must be what was sent to the rank after.
  std::size_t nth_to_send(std::size_t n) const { return in_grid_.empty() ? n : n ^ 1; }

  std::span<const int> sources;
  std::span<const int> destinations;

 private:
  std::vector<int> in_grid_;
};

}  // namespace mpisim
