// Synchronization by the origin alone: locks and flushes.

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "calls/one_sided.hpp"
#include "mpi_frontend/one_sided/epochs.hpp"
#include "mpi_frontend/one_sided/serving.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

/// For a call that has nobody to wait for. Unless it completes real work, the rank may be spinning
/// with it.
void settle_in_memory(Rank& rank, Window& window) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (!std::exchange(window.has_worked, false)) let_others_run(rank);
}

void settle_target(Rank& rank, Window& window, int peer) {
  const auto found = window.targets.find(peer);
  if (found == window.targets.end() || found->second.is_settled()) {
    return settle_in_memory(rank, window);
  }
  await_answers(rank, window, peer);
}

void settle_all_targets(Rank& rank, Window& window) {
  const auto is_settled = [](const auto& entry) { return entry.second.is_settled(); };
  if (std::ranges::all_of(window.targets, is_settled)) return settle_in_memory(rank, window);
  await_all_answers(rank, window);
}

void request_unlock(Rank& rank, Window& window, int peer) {
  Target& target = window.targets.at(peer);
  if (target.lock == Target::Lock::none) return request_confirmation(rank, window, peer);
  await_bulk_transfers(rank, window, peer);
  ++target.awaited_confirmations;
  send_signal(rank, window, peer, Signal::unlock);
}

void check_any_lock(const Window& window) {
  if (window.epoch == Epoch::lock || window.epoch == Epoch::lock_all) return;
  reject_epoch(window, "win is not locked");
}

void check_lock_on(const Window& window, int peer) {
  if (window.epoch == Epoch::lock && window.targets.contains(peer)) return;
  reject_epoch(window, fmt::format("MPI_Win_lock has not locked win at rank {}", peer));
}

/// False for MPI_PROC_NULL.
bool check_flushed_rank(const Window& window, int peer) {
  check_destination(*window.comm, peer, "rank");
  if (peer == MPI_PROC_NULL) return false;
  if (window.epoch != Epoch::lock_all) check_lock_on(window, peer);
  return true;
}

}  // namespace

void calls::win_lock(Rank& caller, int lock_type, int rank, int assert, Window& win) {
  if (lock_type != MPI_LOCK_SHARED && lock_type != MPI_LOCK_EXCLUSIVE) {
    reject_value(MPI_ERR_LOCKTYPE, "lock_type", lock_type,
                 "must be MPI_LOCK_SHARED or MPI_LOCK_EXCLUSIVE");
  }
  check_destination(*win.comm, rank, "rank");
  check_assertions(assert);
  if (rank == MPI_PROC_NULL) return;
  if (win.epoch != Epoch::lock) check_no_access_epoch(win);
  if (!win.targets.try_emplace(rank).second) {
    reject_value(MPI_ERR_RMA_SYNC, "rank", rank, "the caller already holds that lock");
  }
  win.epoch = Epoch::lock;
  if ((assert& MPI_MODE_NOCHECK) != 0) return;
  const Signal shared = win.targets.size() > 1 ? Signal::lock_further : Signal::lock_shared;
  request_lock(caller, win, rank, lock_type == MPI_LOCK_SHARED ? shared : Signal::lock_exclusive);
  await_lock(caller, win, rank);
}

void calls::win_unlock(Rank& caller, int rank, Window& win) {
  check_destination(*win.comm, rank, "rank");
  if (rank == MPI_PROC_NULL) return;
  check_lock_on(win, rank);
  request_unlock(caller, win, rank);
  settle_target(caller, win, rank);
  win.targets.erase(rank);
  if (win.targets.empty()) win.epoch = Epoch::none;
  raise_deferred_error(win);
}

void calls::win_lock_all(Rank& rank, int assert, Window& win) {
  check_assertions(assert);
  check_no_access_epoch(win);
  win.epoch = Epoch::lock_all;
  win.locks_on_first_access = (assert& MPI_MODE_NOCHECK) == 0;
  if (!win.locks_on_first_access) return;
  // What the rank may read and write without any call cannot wait for a first access.
  const int own = win.comm->rank;
  request_lock(rank, win, own, Signal::lock_shared);
  await_lock(rank, win, own);
  if (!win.segment) return;
  for (int peer = 0; peer < win.comm->size(); ++peer) {
    if (peer != own) request_lock(rank, win, peer, Signal::lock_further);
  }
  for (int peer = 0; peer < win.comm->size(); ++peer) await_lock(rank, win, peer);
}

void calls::win_unlock_all(Rank& rank, Window& win) {
  if (win.epoch != Epoch::lock_all) reject_epoch(win, "MPI_Win_lock_all has not locked win");
  for (const auto& [peer, target] : win.targets) request_unlock(rank, win, peer);
  settle_all_targets(rank, win);
  win.targets.clear();
  win.epoch = Epoch::none;
  win.locks_on_first_access = false;
  raise_deferred_error(win);
}

void calls::win_flush(Rank& caller, int rank, Window& win) {
  if (!check_flushed_rank(win, rank)) return;
  if (win.targets.contains(rank)) request_confirmation(caller, win, rank);
  win_flush_local(caller, rank, win);
}

void calls::win_flush_local(Rank& caller, int rank, Window& win) {
  if (!check_flushed_rank(win, rank)) return;
  settle_target(caller, win, rank);
  raise_deferred_error(win);
}

void calls::win_flush_all(Rank& rank, Window& win) {
  check_any_lock(win);
  request_all_confirmations(rank, win);
  win_flush_local_all(rank, win);
}

void calls::win_flush_local_all(Rank& rank, Window& win) {
  check_any_lock(win);
  settle_all_targets(rank, win);
  raise_deferred_error(win);
}

// A window has one copy, so there is nothing to bring into line.
void calls::win_sync(Rank& rank, Window&) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  let_others_run(rank);
}

}  // namespace mpisim
