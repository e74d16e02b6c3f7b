#include "calls/collectives.hpp"
#include "mpi_frontend/collectives/buffer_arguments.hpp"
#include "mpi_frontend/collectives/perform.hpp"
#include "mpi_frontend/operations/operation_handles.hpp"

namespace mpisim {
namespace {

constexpr BufferNames input_names{"sendbuf", "count", "datatype"};
constexpr BufferNames output_names{"recvbuf", "count", "datatype"};

struct Operands {
  TypedBuffer input;
  TypedBuffer output;
};

/// Of a rank that both contributes and gets a result.
Operands checked_operands(Rank& rank, const Communicator& comm, const void* sendbuf, void* recvbuf,
                          int count, MPI_Datatype datatype) {
  const TypedBuffer output = checked_buffer(rank, recvbuf, count, datatype, output_names);
  if (is_in_place(comm, sendbuf)) return {output, output};
  const TypedBuffer input = checked_buffer(rank, sendbuf, count, datatype, input_names);
  check_distinct(input, output);
  return {input, output};
}

Task stand_by() { co_return; }

/// `cut` has the counts of the input's segments, but no buffer yet.
void reduce_and_scatter(Rank& rank, Communicator& comm, const void* sendbuf, void* recvbuf,
                        Segments cut, MPI_Datatype datatype, const Operation& op,
                        MPI_Request* request) {
  const Reduction reduction = checked_reduction(rank, op, datatype);
  const int own_count = static_cast<int>(cut[comm.rank].count);
  const TypedBuffer output = checked_buffer(rank, recvbuf, own_count, datatype, output_names);
  const bool in_place = is_in_place(comm, sendbuf);
  // The whole input may have more elements than an int counts, so one element stands for it.
  const TypedBuffer first =
      checked_buffer(rank, in_place ? recvbuf : sendbuf, cut.whole.count > 0 ? 1 : 0, datatype,
                     in_place ? output_names : input_names);
  if (!in_place) check_distinct(first, output);
  cut.whole = first.slice(0, cut.whole.count);
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::reduce_scatter(team, keep(reduction), keep(cut), keep(output));
  });
}

}  // namespace

void calls::reduce(Rank& rank, const void* sendbuf, void* recvbuf, int count, MPI_Datatype datatype,
                   MPI_Op op, int root, Communicator& comm, MPI_Request* request) {
  if (root == MPI_PROC_NULL) {
    // A bystander in the root's group only keeps count of the calls.
    return perform(rank, comm, request, [](auto&, auto&&) { return stand_by(); });
  }
  const Reduction reduction = checked_reduction(rank, find_op(rank, op, "op"), datatype);
  Operands operands;
  if (!is_root_of(comm, root)) {
    operands.input = checked_buffer(rank, sendbuf, count, datatype, input_names);
  } else if (comm.is_inter()) {
    operands.output = checked_buffer(rank, recvbuf, count, datatype, output_names);
  } else {
    operands = checked_operands(rank, comm, sendbuf, recvbuf, count, datatype);
  }
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::reduce(team, keep(reduction), keep(operands.input), keep(operands.output),
                               root);
  });
}

void calls::allreduce(Rank& rank, const void* sendbuf, void* recvbuf, int count,
                      MPI_Datatype datatype, const Operation& op, Communicator& comm,
                      MPI_Request* request) {
  const Reduction reduction = checked_reduction(rank, op, datatype);
  const Operands operands = checked_operands(rank, comm, sendbuf, recvbuf, count, datatype);
  perform(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::allreduce(team, keep(reduction), keep(operands.input),
                                  keep(operands.output));
  });
}

void calls::reduce_scatter(Rank& rank, const void* sendbuf, void* recvbuf, const int* recvcounts,
                           MPI_Datatype datatype, const Operation& op, Communicator& comm,
                           MPI_Request* request) {
  largest_count(recvcounts, comm.size(), "recvcounts");
  std::vector<Count> starts(comm.size() + 1);
  for (int i = 0; i < comm.size(); ++i) starts[i + 1] = starts[i] + recvcounts[i];
  const Segments cut{{nullptr, starts.back()}, comm.size(), starts.data()};
  reduce_and_scatter(rank, comm, sendbuf, recvbuf, cut, datatype, op, request);
}

void calls::reduce_scatter_block(Rank& rank, const void* sendbuf, void* recvbuf, int recvcount,
                                 MPI_Datatype datatype, const Operation& op, Communicator& comm,
                                 MPI_Request* request) {
  const Segments cut{{nullptr, Count{recvcount} * comm.size()}, comm.size()};
  reduce_and_scatter(rank, comm, sendbuf, recvbuf, cut, datatype, op, request);
}

void calls::scan(Rank& rank, const void* sendbuf, void* recvbuf, int count, MPI_Datatype datatype,
                 const Operation& op, Communicator& comm, MPI_Request* request) {
  const Reduction reduction = checked_reduction(rank, op, datatype);
  const Operands operands = checked_operands(rank, comm, sendbuf, recvbuf, count, datatype);
  perform_within_group(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::scan(team, keep(reduction), keep(operands.input), keep(operands.output));
  });
}

void calls::exscan(Rank& rank, const void* sendbuf, void* recvbuf, int count, MPI_Datatype datatype,
                   const Operation& op, Communicator& comm, MPI_Request* request) {
  const Reduction reduction = checked_reduction(rank, op, datatype);
  Operands operands;
  if (comm.rank == 0 && sendbuf != MPI_IN_PLACE) {
    // It gets no result, so recvbuf may be anything, even sendbuf.
    operands.input = checked_buffer(rank, sendbuf, count, datatype, input_names);
  } else {
    operands = checked_operands(rank, comm, sendbuf, recvbuf, count, datatype);
  }
  perform_within_group(rank, comm, request, [&](auto& team, auto&& keep) {
    return collectives::exscan(team, keep(reduction), keep(operands.input), keep(operands.output));
  });
}

}  // namespace mpisim
