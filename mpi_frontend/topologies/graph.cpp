#include <fmt/core.h>

#include "calls/topologies.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/topologies/process_topology.hpp"

namespace mpisim {
namespace {

NeighborGraph checked_graph(const Communicator& comm, std::span<const int> ends, const int* edges) {
  const int nodes = static_cast<int>(ends.size());
  if (nodes > comm.size()) {
    reject_value(MPI_ERR_ARG, "nnodes", nodes,
                 fmt::format("the communicator has {} ranks", comm.size()));
  }
  int total = 0;
  for (const int end : ends) {
    if (end < total) reject_value(MPI_ERR_ARG, "an element of indx", end, "they must not fall");
    total = end;
  }
  const std::span neighbors = checked_array(edges, total, "edges");
  for (const int node : neighbors) {
    if (node < 0 || node >= nodes) reject_rank(MPI_ERR_ARG, "an element of edges", node, nodes);
  }
  return {{ends.begin(), ends.end()}, {neighbors.begin(), neighbors.end()}};
}

}  // namespace

std::span<const int> neighbors_in_graph(const Communicator& comm, int rank) {
  const auto& graph = topology_of<NeighborGraph>(comm);
  check_rank(comm.group, rank, "rank");
  return std::span(graph.edges)
      .first(graph.ends[rank])
      .subspan(rank > 0 ? graph.ends[rank - 1] : 0);
}

void calls::graph_create(Rank& rank, Communicator& comm_old, std::span<const int> indx,
                         const int* edges, bool, MPI_Comm& comm_graph) {
  comm_graph = MPI_COMM_NULL;
  NeighborGraph graph = checked_graph(comm_old, indx, edges);
  const Group members = comm_old.group.slice({0, static_cast<int>(indx.size())});
  comm_graph = add_topology(rank, comm_old, members, {std::move(graph)});
}

void calls::graph_map(Rank&, Communicator& comm, std::span<const int> indx, const int* edges,
                      int& newrank) {
  checked_graph(comm, indx, edges);
  newrank = comm.rank < std::ssize(indx) ? comm.rank : MPI_UNDEFINED;
}

void calls::graphdims_get(Rank&, Communicator& comm, int& nnodes, int& nedges) {
  const auto& graph = topology_of<NeighborGraph>(comm);
  nnodes = static_cast<int>(graph.ends.size());
  nedges = static_cast<int>(graph.edges.size());
}

void calls::graph_get(Rank&, Communicator& comm, std::span<int> indx, std::span<int> edges) {
  const auto& graph = topology_of<NeighborGraph>(comm);
  store_values(graph.ends, indx);
  store_values(graph.edges, edges);
}

void calls::graph_neighbors_count(Rank&, Communicator& comm, int rank, int& nneighbors) {
  nneighbors = static_cast<int>(neighbors_in_graph(comm, rank).size());
}

void calls::graph_neighbors(Rank&, Communicator& comm, int rank, std::span<int> neighbors) {
  store_values(neighbors_in_graph(comm, rank), neighbors);
}

}  // namespace mpisim
