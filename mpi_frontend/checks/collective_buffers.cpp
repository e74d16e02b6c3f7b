#include "mpi_frontend/checks/collective_buffers.hpp"

#include <numeric>

#include "mpi_frontend/collectives/buffer_arguments.hpp"
#include "mpi_frontend/topologies/neighborhood.hpp"

namespace mpisim::checks {
namespace {

using BufferList = std::vector<TypedBuffer>;

/// Builds a CollectiveBuffers. Errors need no right names, as the call will raise its own.
class BufferPicker {
 public:
  BufferPicker(Rank& rank, const Communicator& comm, const CollectiveArguments& arguments)
      : rank_(rank),
        comm_(comm),
        sent_(arguments.sent),
        received_(arguments.received),
        peers_(comm.peers().size()),
        is_root_(arguments.root && is_root_of(comm, *arguments.root)),
        has_part_(!arguments.root || has_part(*arguments.root)) {}

  CollectiveBuffers pick(Pattern pattern) {
    switch (pattern) {
      case Pattern::broadcast:
        if (is_root_) send(1);
        if (!is_root_ && has_part_) receive(1);
        break;
      case Pattern::gather:
      case Pattern::reduce:
        if (is_root_) receive(pattern == Pattern::gather ? peers_ : 1);
        if (has_part_ && !(is_root_ && is_in_place(comm_, sent_.address))) send(1);
        break;
      case Pattern::scatter:
        if (is_root_) send(peers_);
        if (has_part_ && !(is_root_ && is_in_place(comm_, received_.address))) receive(1);
        break;
      case Pattern::allgather:
      case Pattern::alltoall:
        receive(peers_);
        send_unless_in_place(pattern == Pattern::alltoall ? peers_ : 1);
        if (buffers_.is_in_place && pattern == Pattern::allgather && received_.has_counts) {
          buffers_.sent = {buffers_.received[comm_.rank]};
        }
        break;
      case Pattern::exscan:
        if (comm_.rank == 0 && sent_.address != MPI_IN_PLACE) {
          send(1);
          break;
        }
        [[fallthrough]];
      case Pattern::allreduce:
      case Pattern::scan:
        receive(1);
        send_unless_in_place(1);
        break;
      case Pattern::reduce_scatter:
        reduce_and_scatter();
        break;
      case Pattern::neighbor_allgather:
      case Pattern::neighbor_alltoall:
        exchange_with_neighbors(pattern == Pattern::neighbor_alltoall);
        break;
      default:
        break;
    }
    return std::move(buffers_);
  }

 private:
  void send(int parts) { buffers_.sent = cut(sent_, parts, buffers_.use.read); }
  void receive(int parts) { buffers_.received = cut(received_, parts, buffers_.use.written); }

  void send_unless_in_place(int parts) {
    buffers_.is_in_place = is_in_place(comm_, sent_.address);
    if (!buffers_.is_in_place) return send(parts);
    buffers_.sent = buffers_.received;
  }

  /// What must match is the whole vector, and the table compares the counts that cut it.
  void reduce_and_scatter() {
    const int* counts = received_.counts;
    if (received_.has_counts) largest_count(counts, comm_.size(), "recvcounts");
    const Count total = received_.has_counts
                            ? std::accumulate(counts, counts + comm_.size(), Count{0})
                            : Count{received_.count} * comm_.size();
    buffers_.is_in_place = is_in_place(comm_, sent_.address);
    const void* input = buffers_.is_in_place ? received_.address : sent_.address;
    const TypedBuffer whole = checked(input, total > 0 ? 1 : 0, received_.type).slice(0, total);
    buffers_.sent = buffers_.received = {whole};
    const int own = received_.has_counts ? counts[comm_.rank] : received_.count;
    buffers_.use.written = {checked(received_.address, own, received_.type)};
    if (!buffers_.is_in_place) buffers_.use.read = {whole};
  }

  void exchange_with_neighbors(bool each_gets_its_own) {
    const Neighborhood neighbors(comm_);
    buffers_.destinations.assign(neighbors.destinations.begin(), neighbors.destinations.end());
    buffers_.sources.assign(neighbors.sources.begin(), neighbors.sources.end());
    buffers_.sent = along_edges(sent_, neighbors.destinations, each_gets_its_own);
    buffers_.received = along_edges(received_, neighbors.sources, true);
    buffers_.use = {buffers_.sent, buffers_.received};
  }

  BufferList along_edges(const BufferArguments& given, std::span<const int> neighbors,
                         bool are_distinct) const {
    BufferList parts(neighbors.size());
    for (int edge = 0; edge < std::ssize(neighbors); ++edge) {
      if (neighbors[edge] == MPI_PROC_NULL) continue;
      const Count first = are_distinct ? Count{edge} * given.count : 0;
      parts[edge] = given.has_counts
                        ? part_of(given, edge)
                        : checked(given.address, given.count, given.type).slice(first, given.count);
    }
    return parts;
  }

  /// Gives the parts as CollectiveBuffers has them, and adds their memory to `used`.
  BufferList cut(const BufferArguments& given, int count, BufferList& used) const {
    if (!given.has_counts) {
      const TypedBuffer part = checked(given.address, given.count, given.type);
      used = {part.slice(0, part.count * count)};
      return {part};
    }
    BufferList parts(count);
    for (int index = 0; index < count; ++index) parts[index] = part_of(given, index);
    return used = parts;
  }

  TypedBuffer part_of(const BufferArguments& given, int index) const {
    check_pointer(given.counts, "counts");
    if (given.byte_displacements == nullptr) check_pointer(given.displacements, "displs");
    if (given.has_types) check_pointer(given.types, "types");
    const int count = given.counts[index];
    if (count == 0) return {};
    const Displacement place = given.byte_displacements != nullptr ? given.byte_displacements[index]
                                                                   : given.displacements[index];
    if (!given.has_types) return checked(given.address, count, given.type).slice(place, count);
    return checked(displace(given.address, place), count, given.types[index]);
  }

  TypedBuffer checked(const void* address, int count, MPI_Datatype type) const {
    return checked_buffer(rank_, address, count, type, send_names);
  }

  Rank& rank_;
  const Communicator& comm_;
  const BufferArguments& sent_;
  const BufferArguments& received_;
  int peers_;
  bool is_root_;
  bool has_part_;
  CollectiveBuffers buffers_;
};

}  // namespace

CollectiveBuffers buffers_of(Rank& rank, const Communicator& comm,
                             const CollectiveArguments& arguments) {
  return BufferPicker(rank, comm, arguments).pick(arguments.pattern);
}

}  // namespace mpisim::checks
