#include <fmt/core.h>

#include "calls/one_sided.hpp"
#include "mpi_frontend/one_sided/epochs.hpp"
#include "mpi_frontend/one_sided/origin.hpp"
#include "mpi_frontend/one_sided/target.hpp"
#include "mpi_frontend/operations/reduction.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

struct TargetArguments {
  int rank;
  MPI_Aint displacement;
  TypedBuffer layout;  ///< Its address means nothing.
};

TargetArguments checked_target(Rank& rank, const Window& window, int target_rank,
                               MPI_Aint target_disp, int target_count,
                               MPI_Datatype target_datatype) {
  check_destination(*window.comm, target_rank, "target_rank");
  if (target_disp < 0 && target_rank != MPI_PROC_NULL) {
    reject_value(MPI_ERR_DISP, "target_disp", target_disp, "must not be negative");
  }
  const void* any_address = &window;
  return {target_rank, target_disp,
          checked_buffer(rank, any_address, target_count, target_datatype,
                         {"target_disp", "target_count", "target_datatype"})};
}

/// As in a message, the data may be shorter than the buffer that takes it.
Bytes checked_access_size(AccessKind kind, const TypedBuffer& origin, const TypedBuffer& target) {
  const bool is_get = kind == AccessKind::get;
  const Bytes size = (is_get ? target : origin).size();
  if (size <= (is_get ? origin : target).size()) return size;
  throw MpiError{MPI_ERR_TRUNCATE,
                 fmt::format("the data does not fit: origin_count and origin_datatype give {} "
                             "bytes, but target_count and target_datatype give {}",
                             origin.size(), target.size())};
}

void check_accumulation(const Operation& op, const TypedBuffer& origin, const TypedBuffer& target) {
  if (!op.is_predefined() || op.kind == OperationKind::no_op) {
    throw MpiError{MPI_ERR_OP, "op must be a predefined reduction, or MPI_REPLACE"};
  }
  if (origin.size() == 0 || target.size() == 0) return;
  const Datatype* element = target.type->element_type();
  const bool needs_one_type = op.kind != OperationKind::replace;
  if ((element == nullptr && needs_one_type) || element != origin.type->element_type()) {
    throw MpiError{MPI_ERR_TYPE,
                   "origin_datatype and target_datatype must consist of one and the same "
                   "predefined type"};
  }
  if (can_accumulate(op, *target.type)) return;
  throw MpiError{MPI_ERR_OP, fmt::format("op is {}, which is not defined on {}", op.name(),
                                         element->predefined()->name)};
}

void begin_access(Rank& rank, Window& window, AccessKind kind, OperationKind operation,
                  const TypedBuffer& origin, const TargetArguments& target) {
  if (target.rank == MPI_PROC_NULL) return;
  const Bytes size = checked_access_size(kind, origin, target.layout);
  check_access(window, target.rank);
  if (size == 0) return;

  const Access access(kind, operation, target.displacement, target.layout, size);
  const bool is_own = target.rank == window.comm->rank;
  if ((is_own || window.is_uniform) && !access.fits(window.shape)) {
    throw MpiError{MPI_ERR_RMA_RANGE, access.describe_misfit(window.shape, target.rank)};
  }
  await_admission(rank, window, target.rank);
  if (is_own) return serve_own_access(rank, window, access, origin);
  send_access(rank, window, target.rank, access, origin);
}

}  // namespace

void calls::put(Rank& rank, const TypedBuffer& origin_addr, int target_rank, MPI_Aint target_disp,
                int target_count, MPI_Datatype target_datatype, Window& win) {
  begin_access(rank, win, AccessKind::put, OperationKind::replace, origin_addr,
               checked_target(rank, win, target_rank, target_disp, target_count, target_datatype));
}

void calls::get(Rank& rank, const TypedBuffer& origin_addr, int target_rank, MPI_Aint target_disp,
                int target_count, MPI_Datatype target_datatype, Window& win) {
  begin_access(rank, win, AccessKind::get, OperationKind::replace, origin_addr,
               checked_target(rank, win, target_rank, target_disp, target_count, target_datatype));
}

void calls::accumulate(Rank& rank, const TypedBuffer& origin_addr, int target_rank,
                       MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
                       const Operation& op, Window& win) {
  const TargetArguments target =
      checked_target(rank, win, target_rank, target_disp, target_count, target_datatype);
  check_accumulation(op, origin_addr, target.layout);
  begin_access(rank, win, AccessKind::accumulate, op.kind, origin_addr, target);
}

}  // namespace mpisim
