#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "calls/topologies.hpp"
#include "mpi_frontend/collectives/run.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/topologies/process_topology.hpp"

namespace mpisim {
namespace {

template <class Weight>
std::span<Weight> weight_array(Weight* weights, int count, const char* argument) {
  return checked_array(weights == MPI_WEIGHTS_EMPTY ? nullptr : weights, count, argument);
}

DistributedGraph::Side checked_side(const Communicator& comm, std::span<const int> ranks,
                                    const char* rank_name, const int* weights,
                                    const char* weights_name) {
  for (const int rank : ranks) check_rank(comm.group, rank, rank_name);
  DistributedGraph::Side side{{ranks.begin(), ranks.end()}, std::vector(ranks.size(), 1)};
  if (weights != MPI_UNWEIGHTED) {
    store_values(weight_array(weights, static_cast<int>(ranks.size()), weights_name), side.weights);
  }
  const auto negative = std::ranges::find_if(side.weights, [](int weight) { return weight < 0; });
  if (negative != side.weights.end()) {
    check_nonnegative(*negative,
                      fmt::format("{}[{}]", weights_name, negative - side.weights.begin()).c_str());
  }
  return side;
}

/// An edge, as the rank at one of its ends is told of it.
struct EdgeEnd {
  int owner;
  int neighbor;
  int weight;
  int is_outgoing;
};

/// How many bytes of an array of edge ends go to each rank, or come from it, and where they lie.
struct Shares {
  explicit Shares(int ranks) : sizes(ranks), starts(ranks) {}

  Parts sizes_as_parts() const { return {TypedBuffer::of_bytes(sizes.data(), sizeof(int))}; }
  Parts parts_of(const std::vector<EdgeEnd>& ends) {
    std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
    return {TypedBuffer::of_bytes(ends.data(), 0), sizes.data(), starts.data()};
  }

  std::vector<int> sizes;
  std::vector<int> starts;
};

/// Collective: sends each to its owner, and gives those of this rank.
std::vector<EdgeEnd> deliver_edge_ends(Rank& rank, Communicator& comm, std::vector<EdgeEnd> ends) {
  const auto alltoall = [&](const Parts& outgoing, const Parts& incoming) {
    run_within_group(rank, comm,
                     [&](auto& team) { return collectives::alltoall(team, outgoing, incoming); });
  };
  std::ranges::stable_sort(ends, {}, &EdgeEnd::owner);
  Shares sent(comm.size());
  Shares received(comm.size());
  for (const EdgeEnd& end : ends) sent.sizes[end.owner] += sizeof(EdgeEnd);
  alltoall(sent.sizes_as_parts(), received.sizes_as_parts());
  std::vector<EdgeEnd> own(std::reduce(received.sizes.begin(), received.sizes.end()) /
                           sizeof(EdgeEnd));
  alltoall(sent.parts_of(ends), received.parts_of(own));
  return own;
}

DistributedGraph distribute_edges(Rank& rank, Communicator& comm, std::span<const int> sources,
                                  const DistributedGraph::Side& destinations) {
  std::vector<EdgeEnd> ends;
  for (std::size_t edge = 0; edge < sources.size(); ++edge) {
    ends.push_back({sources[edge], destinations.ranks[edge], destinations.weights[edge], 1});
    ends.push_back({destinations.ranks[edge], sources[edge], destinations.weights[edge], 0});
  }
  DistributedGraph graph;
  for (const EdgeEnd& end : deliver_edge_ends(rank, comm, std::move(ends))) {
    auto& side = end.is_outgoing != 0 ? graph.destinations : graph.sources;
    side.ranks.push_back(end.neighbor);
    side.weights.push_back(end.weight);
  }
  return graph;
}

void store_side(const DistributedGraph::Side& side, bool is_weighted, std::span<int> ranks,
                int* weights, const char* weights_name) {
  store_values(side.ranks, ranks);
  if (!is_weighted || weights == MPI_UNWEIGHTED) return;
  const int count = static_cast<int>(std::min(ranks.size(), side.weights.size()));
  store_values(side.weights, weight_array(weights, count, weights_name));
}

}  // namespace

void calls::dist_graph_create(Rank& rank, Communicator& comm_old, std::span<const int> sources,
                              std::span<const int> degrees, const int* destinations,
                              const int* weights, Info*, bool, MPI_Comm& comm_dist_graph) {
  std::vector<int> edge_sources;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    check_rank(comm_old.group, sources[index], "an element of sources");
    check_nonnegative(degrees[index], "an element of degrees");
    edge_sources.insert(edge_sources.end(), degrees[index], sources[index]);
  }
  const int edges = static_cast<int>(edge_sources.size());
  const auto ends = checked_side(comm_old, checked_array(destinations, edges, "destinations"),
                                 "an element of destinations", weights, "weights");
  DistributedGraph graph = distribute_edges(rank, comm_old, edge_sources, ends);
  graph.is_weighted = weights != MPI_UNWEIGHTED;
  comm_dist_graph = add_topology(rank, comm_old, comm_old.group, {std::move(graph)});
}

void calls::dist_graph_create_adjacent(Rank& rank, Communicator& comm_old,
                                       std::span<const int> sources, const int* sourceweights,
                                       std::span<const int> destinations, const int* destweights,
                                       Info*, bool, MPI_Comm& comm_dist_graph) {
  if (!sources.empty() && !destinations.empty() &&
      (sourceweights == MPI_UNWEIGHTED) != (destweights == MPI_UNWEIGHTED)) {
    throw MpiError{MPI_ERR_ARG,
                   "sourceweights and destweights must both be MPI_UNWEIGHTED, or neither"};
  }
  DistributedGraph graph;
  graph.sources =
      checked_side(comm_old, sources, "an element of sources", sourceweights, "sourceweights");
  graph.destinations = checked_side(comm_old, destinations, "an element of destinations",
                                    destweights, "destweights");
  graph.is_weighted = sourceweights != MPI_UNWEIGHTED || destweights != MPI_UNWEIGHTED;
  comm_dist_graph = add_topology(rank, comm_old, comm_old.group, {std::move(graph)});
}

void calls::dist_graph_neighbors_count(Rank&, Communicator& comm, int& indegree, int& outdegree,
                                       int& weighted) {
  const auto& graph = topology_of<DistributedGraph>(comm);
  indegree = static_cast<int>(graph.sources.ranks.size());
  outdegree = static_cast<int>(graph.destinations.ranks.size());
  weighted = graph.is_weighted;
}

void calls::dist_graph_neighbors(Rank&, Communicator& comm, std::span<int> sources,
                                 int* sourceweights, std::span<int> destinations,
                                 int* destweights) {
  const auto& graph = topology_of<DistributedGraph>(comm);
  store_side(graph.sources, graph.is_weighted, sources, sourceweights, "sourceweights");
  store_side(graph.destinations, graph.is_weighted, destinations, destweights, "destweights");
}

}  // namespace mpisim
