#include "mpi_frontend/checks/collective_checks.hpp"

#include <algorithm>

#include "mpi_frontend/checks/collective_comparison.hpp"
#include "mpi_frontend/io/file.hpp"
#include "mpi_frontend/io/file_handles.hpp"
#include "mpi_frontend/one_sided/window.hpp"
#include "mpi_frontend/one_sided/window_handles.hpp"
#include "mpi_frontend/operations/operation_handles.hpp"
#include "mpi_frontend/rank/lookups.hpp"
#include "mpi_frontend/world/backchannel.hpp"

namespace mpisim::checks {
namespace {

const Communicator& communicator_of(Rank& rank, int object) {
  switch (kind_of_handle(object)) {
    case HandleKind::window:
      return *find_win(rank, object, "win").comm;
    case HandleKind::file:
      return *find_file(rank, file_of_handle(object), "fh").comm;
    default:
      return find_comm(rank, object, "comm");
  }
}

bool is_irregular(const Communicator& comm, const CollectiveArguments& arguments) {
  if (arguments.pattern >= Pattern::neighbor_allgather || comm.is_inter()) return true;
  return arguments.pattern != Pattern::reduce_scatter &&
         (arguments.sent.has_counts || arguments.received.has_counts);
}

}  // namespace

BufferUse CollectiveChecks::check(int object, const CollectiveArguments& arguments) {
  const Communicator* comm = nullptr;
  CollectiveBuffers buffers;
  CollectiveNote note;
  try {
    comm = &communicator_of(rank_, object);
    const bool is_predefined = object == MPI_COMM_WORLD || object == MPI_COMM_SELF;
    if (arguments.pattern == Pattern::freeing && is_predefined) return {};
    buffers = buffers_of(rank_, *comm, arguments);
    note = note_of(*comm, arguments, buffers);
  } catch (const MpiError&) {
    return {};
  }
  meet_others(*comm, note);
  if (arguments.pattern == Pattern::freeing) calls_made_.erase(comm->context);
  return std::move(buffers.use);
}

CollectiveNote CollectiveChecks::note_of(const Communicator& comm,
                                         const CollectiveArguments& arguments,
                                         const CollectiveBuffers& buffers) {
  CollectiveNote note{{.call = NotedCall::of(rank_.id(), rank_.call_site),
                       .rank = comm.rank,
                       .first_of_group = comm.group.id_of(0),
                       .pattern = arguments.pattern,
                       .is_inter = comm.is_inter(),
                       .is_irregular = is_irregular(comm, arguments),
                       .is_in_place = buffers.is_in_place,
                       .root = arguments.root},
                      {buffers.sent, buffers.destinations, signatures_},
                      {buffers.received, buffers.sources, signatures_}};
  if (arguments.op && arguments.root != MPI_PROC_NULL) {
    note.facts.operation = find_op(rank_, *arguments.op, "op");
  }
  for (const auto& [name, values, is_logical] : arguments.shared) {
    note.shared.push_back({{name}, {values.begin(), values.end()}});
    if (!is_logical) continue;
    for (int& value : note.shared.back().values) value = value != 0 ? 1 : 0;
  }
  if (arguments.pattern == Pattern::reduce_scatter && arguments.received.has_counts) {
    const int* counts = arguments.received.counts;
    note.shared.push_back({{"recvcounts"}, {counts, counts + comm.size()}});
  }
  return note;
}

void CollectiveChecks::meet_others(const Communicator& comm, const CollectiveNote& own) {
  const Meeting meeting{.context = comm.context,
                        .first_member = std::min(comm.group.id_of(0), comm.peers().id_of(0)),
                        .number = calls_made_[comm.context]++,
                        .parties = comm.size() + comm.remote_group.size(),
                        .keeps_all_notes = own.facts.is_irregular};
  std::vector<CollectiveNote> notes;
  std::vector<std::string> given = rank_.job().backchannel()->meet(meeting, own.to_bytes());
  notes.reserve(given.size());
  for (std::string& bytes : given)
    notes.push_back(CollectiveNote::of_bytes(std::exchange(bytes, {})));

  CollectiveComparison comparison(rank_, comm, reporter_);
  comparison.compare(own, own);
  if (!notes.empty()) comparison.compare(own, notes.front());
  if (notes.size() > 1) comparison.compare_all(notes);
}

}  // namespace mpisim::checks
