// From MPI_Init to MPI_Finalize.

#include <pthread.h>

#include <algorithm>

#include "calls/environment.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/checks/call_hooks.hpp"
#include "mpi_frontend/dynamic/parents.hpp"
#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/threads/rank_threads.hpp"
#include "mpi_frontend/world/entry.hpp"

namespace mpisim {
namespace {

void finish_freed_sends(Rank& rank) {
  const auto none_is_left = [&] {
    const Request* request = rank.freed_requests.pending().first();
    while (request != nullptr && !request->delays_finalize()) request = request->next;
    return request == nullptr;
  };
  wait_until(rank, none_is_left, [&] { return PendingList(rank, rank.freed_requests).text(); });
}

}  // namespace

void calls::init(Rank& rank, int* argc, char*** argv) {
  int provided = 0;
  init_thread(rank, argc, argv, MPI_THREAD_SINGLE, provided);
}

void calls::init_thread(Rank& rank, int*, char***, int required, int& provided) {
  if (rank.phase != Rank::Phase::before_init) {
    throw MpiError{
        .message = "MPI can be initialized only once",
        .cure = "Call MPI_Init once, at the start of main, and MPI_Finalize once, at its end."};
  }
  const World below = join_world();
  rank.join(below);
  checks::start_watching(rank);
  rank.main_thread = pthread_self();
  rank.thread_level = std::clamp(required, MPI_THREAD_SINGLE, MPI_THREAD_MULTIPLE);
  provided = rank.thread_level;
  connect_to_parents(rank);
  if (provided == MPI_THREAD_MULTIPLE && below.call_lock != nullptr) {
    rank.part<RankThreads>().begin(rank, *below.call_lock);
  }
}

void calls::finalize(Rank& rank) {
  strip_object(rank, MPI_COMM_SELF);
  strip_object(rank, MPI_COMM_WORLD);
  checks::before_finalizing(rank);
  rank.finalize_parts();
  finish_freed_sends(rank);

  // Peers may still need answers from this rank, such as to a cancellation.
  CompletionFlag all_have_come;
  rank.job().meet_to_finalize(all_have_come.cookie());
  wait_until(
      rank, [&] { return all_have_come.is_set(); },
      [] { return std::string("for the other ranks to call it"); });
  checks::report_leftovers(rank);
  rank.phase = Rank::Phase::finalized;
  rank.job().finalized();
}

void calls::abort(Rank& rank, MPI_Comm, int errorcode) {
  (rank.phase == Rank::Phase::before_init ? join_world().job : rank.job()).abort(errorcode);
}

void calls::initialized(Rank& rank, int& flag) { flag = rank.phase != Rank::Phase::before_init; }

void calls::finalized(Rank& rank, int& flag) { flag = rank.phase == Rank::Phase::finalized; }

void calls::query_thread(Rank& rank, int& provided) { provided = rank.thread_level; }

void calls::is_thread_main(Rank& rank, int& flag) {
  flag = pthread_equal(rank.main_thread, pthread_self()) != 0;
}

}  // namespace mpisim
