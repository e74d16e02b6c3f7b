#include "mpi_frontend/operations/operation_handles.hpp"

#include <fmt/core.h>

#include "calls/operations.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

struct OperationHandles : RankPart {
  HandleTable<std::unique_ptr<Operation>, HandleKind::operation> table;
};

[[noreturn]] void reject_reduction(const Operation& operation, const Datatype& type) {
  if (operation.only_accumulates()) {
    throw MpiError{MPI_ERR_OP,
                   fmt::format("op is {}, which is only for one-sided calls", operation.name())};
  }
  const char* name = type.is_predefined() ? type.predefined()->name : "a derived datatype";
  throw MpiError{MPI_ERR_OP,
                 fmt::format("op is {}, which is not defined on {}", operation.name(), name)};
}

}  // namespace

const Operation& find_op(Rank& rank, MPI_Op handle, const char* argument) {
  if (const Operation* operation = find_predefined_operation(handle)) return *operation;
  return *rank.part<OperationHandles>().table.get(handle, argument);
}

MPI_Op add_operation(Rank& rank, const Operation& operation) {
  return rank.part<OperationHandles>().table.add(std::make_unique<Operation>(operation));
}

Reduction checked_reduction(Rank& rank, const Operation& operation, MPI_Datatype datatype) {
  const Datatype& type = find_committed_datatype(rank, datatype, "datatype");
  const std::optional<Reduction> reduction = Reduction::find(operation, type, datatype);
  if (!reduction) reject_reduction(operation, type);
  return *reduction;
}

void calls::op_create(Rank& rank, MPI_User_function* user_fn, bool commute, MPI_Op& op) {
  op = add_operation(rank, {.is_commutative = commute, .function = user_fn});
}

void calls::op_free(Rank& rank, MPI_Op& op) {
  if (const Operation& operation = find_op(rank, op, "op"); operation.is_predefined()) {
    throw MpiError{MPI_ERR_OP, fmt::format("op is {}, which cannot be freed", operation.name())};
  }
  rank.part<OperationHandles>().table.remove(std::exchange(op, MPI_OP_NULL));
}

void calls::op_commutative(Rank&, const Operation& op, int& commute) {
  commute = op.is_commutative;
}

void calls::reduce_local(Rank& rank, const void* inbuf, void* inoutbuf, int count,
                         MPI_Datatype datatype, const Operation& op) {
  const Reduction reduction = checked_reduction(rank, op, datatype);
  const TypedBuffer in =
      checked_buffer(rank, inbuf, count, datatype, {"inbuf", "count", "datatype"});
  checked_buffer(rank, inoutbuf, count, datatype, {"inoutbuf", "count", "datatype"});
  if (in.size() == 0) return;
  if (inbuf == inoutbuf) throw MpiError{MPI_ERR_BUFFER, "inbuf and inoutbuf are the same"};
  reduction.apply(inbuf, inoutbuf, count);
  rank.costs().charge_local_work(in.size());
}

}  // namespace mpisim
