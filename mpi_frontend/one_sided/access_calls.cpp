#include <fmt/core.h>

#include <array>

#include "calls/one_sided.hpp"
#include "mpi_frontend/one_sided/epochs.hpp"
#include "mpi_frontend/one_sided/origin.hpp"
#include "mpi_frontend/one_sided/serving.hpp"
#include "mpi_frontend/one_sided/target.hpp"
#include "mpi_frontend/operations/reduction.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

constexpr BufferNames origin_names{"origin_addr", "origin_count", "origin_datatype"};
constexpr BufferNames result_names{"result_addr", "result_count", "result_datatype"};
constexpr BufferNames target_names{"target_disp", "target_count", "target_datatype"};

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
          checked_buffer(rank, any_address, target_count, target_datatype, target_names)};
}

/// As in a message, the data may be shorter than the buffer that takes it.
void check_room(const TypedBuffer& from, BufferNames from_names, const TypedBuffer& to,
                BufferNames to_names) {
  if (from.size() <= to.size()) return;
  throw MpiError{
      MPI_ERR_TRUNCATE,
      fmt::format("the data does not fit: {} and {} give {} bytes, but {} and {} give {}",
                  from_names.count, from_names.datatype, from.size(), to_names.count,
                  to_names.datatype, to.size())};
}

void check_accumulation(const Operation& op, const TypedBuffer& local, BufferNames names,
                        const TypedBuffer& target) {
  if (!op.is_predefined()) {
    throw MpiError{MPI_ERR_OP, "op must be a predefined reduction, or MPI_REPLACE"};
  }
  if (local.size() == 0 || target.size() == 0) return;
  const Datatype* element = target.type->element_type();
  if ((element == nullptr && !op.only_accumulates()) || element != local.type->element_type()) {
    throw MpiError{MPI_ERR_TYPE,
                   fmt::format("{} and target_datatype must consist of one and the same "
                               "predefined type",
                               names.datatype)};
  }
  if (can_accumulate(op, *target.type)) return;
  throw MpiError{MPI_ERR_OP, fmt::format("op is {}, which is not defined on {}", op.name(),
                                         element->predefined()->name)};
}

void check_one_element(const Datatype& type) {
  if (type.element_type() != nullptr && type.element_type()->size() == type.size()) return;
  throw MpiError{MPI_ERR_TYPE, "datatype must be a predefined type"};
}

void check_comparable(const Datatype& type) {
  check_one_element(type);
  const Predefined& facts = *type.element_type()->predefined();
  const Family family = facts.family;
  if (family == Family::integer || family == Family::logical || family == Family::byte) return;
  throw MpiError{
      MPI_ERR_TYPE,
      fmt::format("datatype is {}, but must be an integer, a logical or MPI_BYTE", facts.name)};
}

/// Whether a loop may be repeating the access to see a flag or a counter change.
bool may_be_a_poll(const Access& access) {
  constexpr Bytes cache_line = 64;
  return access.fetches() && access.fetched_size() <= cache_line;
}

void begin_access(Rank& rank, Window& window, AccessKind kind, OperationKind operation,
                  const OriginBuffers& buffers, const TargetArguments& target,
                  AccessRequest* request) {
  if (target.rank == MPI_PROC_NULL) return;
  check_access(window, target.rank);
  if (target.layout.size() == 0) return;
  const Access access(kind, operation, target.displacement, target.layout, buffers.source.size());
  if (access.size() == 0) return;

  const WindowMemory* memory = window.memory_of(target.rank);
  if (memory != nullptr || window.is_uniform) {
    auto reason = access.misfit(window, memory != nullptr ? *memory : window.memory, target.rank);
    if (reason) throw MpiError{MPI_ERR_RMA_RANGE, *std::move(reason)};
  }
  await_admission(rank, window, target.rank);
  window.has_worked = !may_be_a_poll(access);
  if (memory == nullptr) return send_access(rank, window, target.rank, access, buffers, request);
  access_directly(rank, window, *memory, access, buffers);
  // The wait for this request will not look for arrivals.
  if (request != nullptr && !window.has_worked) let_others_run(rank);
}

void begin_put(Rank& rank, Window& window, const TypedBuffer& origin, const TargetArguments& target,
               AccessRequest* request = nullptr) {
  if (target.rank != MPI_PROC_NULL) check_room(origin, origin_names, target.layout, target_names);
  begin_access(rank, window, AccessKind::put, OperationKind::replace, {origin, {}}, target,
               request);
}

void begin_get(Rank& rank, Window& window, const TypedBuffer& origin, const TargetArguments& target,
               AccessRequest* request = nullptr) {
  if (target.rank != MPI_PROC_NULL) check_room(target.layout, target_names, origin, origin_names);
  begin_access(rank, window, AccessKind::get, OperationKind::no_op, {{}, origin}, target, request);
}

void begin_accumulate(Rank& rank, Window& window, const Operation& op, const TypedBuffer& origin,
                      const TargetArguments& target, AccessRequest* request = nullptr) {
  if (op.kind == OperationKind::no_op) {
    throw MpiError{MPI_ERR_OP, "op is MPI_NO_OP, which only the calls that fetch may use"};
  }
  check_accumulation(op, origin, origin_names, target.layout);
  if (target.rank != MPI_PROC_NULL) check_room(origin, origin_names, target.layout, target_names);
  begin_access(rank, window, AccessKind::accumulate, op.kind, {origin, {}}, target, request);
}

TypedBuffer checked_operand(Rank& rank, const Operation& op, const void* address, int count,
                            MPI_Datatype datatype, BufferNames names = origin_names) {
  if (op.kind == OperationKind::no_op) return {};
  return checked_buffer(rank, address, count, datatype, names);
}

void begin_get_accumulate(Rank& rank, Window& window, const Operation& op,
                          const OriginBuffers& buffers, const TargetArguments& target,
                          AccessRequest* request = nullptr) {
  check_accumulation(op, buffers.source, origin_names, target.layout);
  check_accumulation(op, buffers.result, result_names, target.layout);
  if (target.rank == MPI_PROC_NULL) return;
  check_room(buffers.source, origin_names, target.layout, target_names);
  check_room(target.layout, target_names, buffers.result, result_names);
  begin_access(rank, window, AccessKind::get_accumulate, op.kind, buffers, target, request);
}

/// Gives the handle of a request for the access that `begin` starts.
template <class Begin>
MPI_Request with_request(Rank& rank, int target_rank, const Begin& begin) {
  auto request = rank.make_request<AccessRequest>(rank, target_rank);
  begin(request.get());
  return rank.requests.add(std::move(request));
}

}  // namespace

void calls::put(Rank& rank, const TypedBuffer& origin_addr, int target_rank, MPI_Aint target_disp,
                int target_count, MPI_Datatype target_datatype, Window& win) {
  begin_put(rank, win, origin_addr,
            checked_target(rank, win, target_rank, target_disp, target_count, target_datatype));
}

void calls::get(Rank& rank, const TypedBuffer& origin_addr, int target_rank, MPI_Aint target_disp,
                int target_count, MPI_Datatype target_datatype, Window& win) {
  begin_get(rank, win, origin_addr,
            checked_target(rank, win, target_rank, target_disp, target_count, target_datatype));
}

void calls::accumulate(Rank& rank, const TypedBuffer& origin_addr, int target_rank,
                       MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
                       const Operation& op, Window& win) {
  begin_accumulate(
      rank, win, op, origin_addr,
      checked_target(rank, win, target_rank, target_disp, target_count, target_datatype));
}

void calls::get_accumulate(Rank& rank, const void* origin_addr, int origin_count,
                           MPI_Datatype origin_datatype, const TypedBuffer& result_addr,
                           int target_rank, MPI_Aint target_disp, int target_count,
                           MPI_Datatype target_datatype, const Operation& op, Window& win) {
  const TypedBuffer operand = checked_operand(rank, op, origin_addr, origin_count, origin_datatype);
  begin_get_accumulate(
      rank, win, op, {operand, result_addr},
      checked_target(rank, win, target_rank, target_disp, target_count, target_datatype));
}

void calls::fetch_and_op(Rank& rank, const void* origin_addr, void* result_addr,
                         MPI_Datatype datatype, int target_rank, MPI_Aint target_disp,
                         const Operation& op, Window& win) {
  const OriginBuffers buffers{
      checked_operand(rank, op, origin_addr, 1, datatype, {"origin_addr", "", "datatype"}),
      checked_buffer(rank, result_addr, 1, datatype, {"result_addr", "", "datatype"})};
  check_one_element(*buffers.result.type);
  begin_get_accumulate(rank, win, op, buffers,
                       checked_target(rank, win, target_rank, target_disp, 1, datatype));
}

void calls::compare_and_swap(Rank& rank, const void* origin_addr, const void* compare_addr,
                             void* result_addr, MPI_Datatype datatype, int target_rank,
                             MPI_Aint target_disp, Window& win) {
  const auto element_at = [&](const void* address, const char* name) {
    return checked_buffer(rank, address, 1, datatype, {name, "", "datatype"});
  };
  const TypedBuffer result = element_at(result_addr, "result_addr");
  check_comparable(*result.type);
  constexpr Bytes largest_integer = 16;
  std::array<std::byte, 2 * largest_integer> operands{};
  element_at(origin_addr, "origin_addr").pack(operands.data());
  element_at(compare_addr, "compare_addr").pack(operands.data() + result.size());
  begin_access(rank, win, AccessKind::compare_and_swap, OperationKind::replace,
               {TypedBuffer::of_bytes(operands.data(), 2 * result.size()), result},
               checked_target(rank, win, target_rank, target_disp, 1, datatype), nullptr);
}

void calls::rput(Rank& rank, const TypedBuffer& origin_addr, int target_rank, MPI_Aint target_disp,
                 int target_count, MPI_Datatype target_datatype, Window& win,
                 MPI_Request& request) {
  const TargetArguments target =
      checked_target(rank, win, target_rank, target_disp, target_count, target_datatype);
  request = with_request(rank, target_rank, [&](AccessRequest* made) {
    begin_put(rank, win, origin_addr, target, made);
  });
}

void calls::rget(Rank& rank, const TypedBuffer& origin_addr, int target_rank, MPI_Aint target_disp,
                 int target_count, MPI_Datatype target_datatype, Window& win,
                 MPI_Request& request) {
  const TargetArguments target =
      checked_target(rank, win, target_rank, target_disp, target_count, target_datatype);
  request = with_request(rank, target_rank, [&](AccessRequest* made) {
    begin_get(rank, win, origin_addr, target, made);
  });
}

void calls::raccumulate(Rank& rank, const TypedBuffer& origin_addr, int target_rank,
                        MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
                        const Operation& op, Window& win, MPI_Request& request) {
  const TargetArguments target =
      checked_target(rank, win, target_rank, target_disp, target_count, target_datatype);
  request = with_request(rank, target_rank, [&](AccessRequest* made) {
    begin_accumulate(rank, win, op, origin_addr, target, made);
  });
}

void calls::rget_accumulate(Rank& rank, const void* origin_addr, int origin_count,
                            MPI_Datatype origin_datatype, const TypedBuffer& result_addr,
                            int target_rank, MPI_Aint target_disp, int target_count,
                            MPI_Datatype target_datatype, const Operation& op, Window& win,
                            MPI_Request& request) {
  const TypedBuffer operand = checked_operand(rank, op, origin_addr, origin_count, origin_datatype);
  const TargetArguments target =
      checked_target(rank, win, target_rank, target_disp, target_count, target_datatype);
  request = with_request(rank, target_rank, [&](AccessRequest* made) {
    begin_get_accumulate(rank, win, op, {operand, result_addr}, target, made);
  });
}

}  // namespace mpisim
