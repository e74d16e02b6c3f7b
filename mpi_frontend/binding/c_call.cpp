#include "mpi_frontend/binding/c_call.hpp"

#include <new>
#include <stdexcept>

#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/one_sided/serving.hpp"
#include "mpi_frontend/rank/error_codes.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

namespace mpisim {

Rank* current_rank = nullptr;
constinit thread_local const void* outer_caller = nullptr;

Rank& calling_rank() {
  // Never deleted: exit handlers may still ask MPI_Finalized.
  if (current_rank == nullptr) current_rank = new Rank;
  return *current_rank;
}

void CCall::reject_phase() {
  const bool is_early = enter_anytime().phase == Rank::Phase::before_init;
  if (is_early) {
    throw MpiError{
        .message = "called before MPI_Init",
        .cure =
            "Call MPI_Init first; in C++, look for a global object whose constructor uses MPI."};
  }
  throw MpiError{
      .message = "called after MPI_Finalize",
      .cure = "Call MPI_Finalize last; in C++, look for an object whose destructor uses MPI."};
}

void CCall::serve_background(Rank& rank) {
  rank.costs().catch_up();
  drain_arrivals(rank);
  poll_now_and_then(rank);
}

void CCall::keep_error() {
  try {
    throw;
  } catch (MpiError& error) {
    error_ = new MpiError(std::move(error));
  } catch (const std::bad_alloc&) {
    error_ = new MpiError{MPI_ERR_NO_MEM, "out of memory"};
  } catch (const std::length_error&) {
    error_ = new MpiError{MPI_ERR_NO_MEM, "out of memory"};
  }
}

int CCall::raise_error(ErrorSite& owner) {
  const CallSite call = site();
  outer_caller = nullptr;  // The handler may make calls of its own.
  const std::unique_ptr<MpiError> error(std::exchange(error_, nullptr));
  const int code = record_error(*rank_, call.name, *error);
  return invoke_error_handler(*rank_, error->site ? *error->site : owner, code, call, *error);
}

int refuse_call(const char* name, const void* return_address) {
  Rank& rank = calling_rank();
  const LockedRank locked(rank);
  const MpiError error{MPI_ERR_UNSUPPORTED_OPERATION, "mpisim does not implement this call"};
  return invoke_error_handler(rank, rank.world, record_error(rank, name, error),
                              {name, return_address}, error);
}

}  // namespace mpisim
