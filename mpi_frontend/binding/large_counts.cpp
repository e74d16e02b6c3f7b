#include "mpi_frontend/binding/large_counts.hpp"

#include <fmt/core.h>

#include <utility>

#include "mpi_frontend/topologies/process_topology.hpp"

namespace mpisim {
namespace {

int neighbor_count(const Communicator& comm, DistributedGraph::Side DistributedGraph::*side) {
  if (!comm.topology) return 0;
  if (const auto* graph = std::get_if<DistributedGraph>(&comm.topology->shape)) {
    return std::ssize((graph->*side).ranks);
  }
  if (const auto* grid = std::get_if<CartesianGrid>(&comm.topology->shape)) {
    return 2 * std::ssize(grid->sizes);
  }
  return std::ssize(neighbors_in_graph(comm, comm.rank));
}

}  // namespace

int narrowed_count(MPI_Count value, const char* argument) {
  if (std::in_range<int>(value)) return static_cast<int>(value);
  throw MpiError{MPI_ERR_COUNT,
                 fmt::format("{} is {}, and mpisim takes only what fits an int. Use fewer elements "
                             "of a larger datatype",
                             argument, value)};
}

NarrowedList::NarrowedList(const MPI_Count* values, MPI_Count length, const char* argument) {
  if (values == nullptr) return;
  values_.resize(std::max(narrowed_count(length, "count"), 1));
  for (int index = 0; index < length; ++index) {
    values_[index] = narrowed_count(values[index], argument);
  }
}

int* WidenedResult::place() {
  is_lent_ = result_ != nullptr;
  return is_lent_ ? &value_ : nullptr;
}

int* WidenedResult::place_with_value(const char* argument) {
  if (result_ != nullptr) value_ = narrowed_count(*result_, argument);
  return place();
}

int peers_if_root(const Communicator& comm, int root) {
  return root == (comm.is_inter() ? MPI_ROOT : comm.rank) ? comm.peers().size() : 0;
}

int source_count(const Communicator& comm) {
  return neighbor_count(comm, &DistributedGraph::sources);
}

int destination_count(const Communicator& comm) {
  return neighbor_count(comm, &DistributedGraph::destinations);
}

}  // namespace mpisim
