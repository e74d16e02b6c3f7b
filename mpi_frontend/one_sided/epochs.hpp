#pragma once

#include <string>

#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/one_sided/signals.hpp"

// The rules and steps that the kinds of synchronization share.

namespace mpisim {

/// Such as "for rank 1 to grant the lock, on a window of 4 ranks".
std::string describe_window_wait(Rank& rank, const Window& window, int peer, const char* action);

template <class Condition>
void wait_for_peer(Rank& rank, const Window& window, int peer, const char* action,
                   const Condition& is_done) {
  wait_until(rank, is_done, [&] { return describe_window_wait(rank, window, peer, action); });
}

void check_assertions(int assertions);

/// Throws MPI_ERR_RMA_SYNC, saying which epoch is open.
[[noreturn]] void reject_epoch(const Window& window, std::string_view problem,
                               const char* cure =
                                   "Call MPI_Win_start, MPI_Win_lock or MPI_Win_lock_all before "
                                   "the call that flushes or ends its epoch.");
/// A fence opens an epoch only if accesses follow, so another kind may begin after it.
void check_no_access_epoch(const Window& window);
void check_no_exposure_epoch(const Window& window);

/// Throws unless the current epoch includes `peer`.
void check_access(const Window& window, int peer);
/// Waits until `peer` has posted, or has granted the lock that MPI_Win_lock_all put off.
void await_admission(Rank& rank, Window& window, int peer);
void request_lock(Rank& rank, Window& window, int peer, Signal request);
void await_lock(Rank& rank, Window& window, int peer);

/// Lets a signal that ends an epoch go behind all of its accesses, since only packets keep order.
void await_bulk_transfers(Rank& rank, Window& window, int peer);
/// Asks `peer` to confirm our writes, if any need it. Many targets can then answer at once.
void request_confirmation(Rank& rank, Window& window, int peer);
/// Waits for the answers to accesses, and for a confirmation that was requested.
void await_answers(Rank& rank, Window& window, int peer);
/// The same two for all targets of the epoch.
void request_all_confirmations(Rank& rank, Window& window);
void await_all_answers(Rank& rank, Window& window);

/// Keeps the first error, so that synchronization can finish and leave no other rank waiting.
void defer_window_error(Window& window, int error_class, std::string message);
void raise_deferred_error(Window& window);

}  // namespace mpisim
