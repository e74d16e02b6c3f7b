#include "mpi_frontend/one_sided/epochs.hpp"

#include <fmt/core.h>

#include <array>

#include "mpi_frontend/messaging/stall_inquiry.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/rank/names.hpp"

namespace mpisim {

std::string describe_window_wait(Rank& rank, const Window& window, int peer, const char* action) {
  note_window_need(rank, window.comm->group.id_of(peer));
  std::string name = object_name(rank, window.handle);
  if (name.empty()) name = fmt::format("a window of {} ranks", window.comm->size());
  return fmt::format("for rank {} {}, on {}", peer, action, name);
}

void check_assertions(int assertions) {
  constexpr int known = MPI_MODE_NOCHECK | MPI_MODE_NOSTORE | MPI_MODE_NOPUT | MPI_MODE_NOPRECEDE |
                        MPI_MODE_NOSUCCEED;
  if ((assertions & ~known) == 0) return;
  reject_value(MPI_ERR_ASSERT, "assert", assertions,
               "must be 0 or made of MPI_MODE_NOCHECK, NOSTORE, NOPUT, NOPRECEDE and NOSUCCEED");
}

void reject_epoch(const Window& window, std::string_view problem, const char* cure) {
  static constexpr std::array states{
      "no access epoch is open", "the open epoch is that of MPI_Win_fence",
      "the open epoch is that of MPI_Win_start", "the open epoch is that of MPI_Win_lock",
      "the open epoch is that of MPI_Win_lock_all"};
  throw MpiError{
      .error_class = MPI_ERR_RMA_SYNC,
      .message = fmt::format("{}: {}", problem, states.at(static_cast<int>(window.epoch))),
      .cure = cure};
}

void check_no_access_epoch(const Window& window) {
  if (window.epoch == Epoch::none || (window.epoch == Epoch::fence && window.targets.empty()))
    return;
  reject_epoch(
      window, "win has an epoch that must end first",
      "End it with MPI_Win_fence, MPI_Win_complete or the unlock that belongs to its lock.");
}

void check_no_exposure_epoch(const Window& window) {
  if (!window.is_exposed) return;
  throw MpiError{MPI_ERR_RMA_SYNC, "win is still exposed by MPI_Win_post: call MPI_Win_wait first"};
}

void check_access(const Window& window, int peer) {
  const bool includes_all = window.epoch == Epoch::fence || window.epoch == Epoch::lock_all;
  if (includes_all || window.targets.contains(peer)) return;
  reject_epoch(window,
               fmt::format("no fence, start or lock has opened win to target_rank {}", peer),
               "Put the access between two calls of MPI_Win_fence, or between MPI_Win_lock and "
               "MPI_Win_unlock of its target.");
}

void await_admission(Rank& rank, Window& window, int peer) {
  const Target& target = window.targets[peer];
  if (window.epoch == Epoch::start) {
    wait_for_peer(rank, window, peer, "to call MPI_Win_post",
                  [&] { return window.posted.contains(peer); });
  } else if (window.locks_on_first_access) {
    if (target.lock == Target::Lock::none) request_lock(rank, window, peer, Signal::lock_further);
    await_lock(rank, window, peer);
  }
}

void request_lock(Rank& rank, Window& window, int peer, Signal request) {
  window.targets[peer].lock = Target::Lock::requested;
  send_signal(rank, window, peer, request);
}

void await_lock(Rank& rank, Window& window, int peer) {
  const Target& target = window.targets.at(peer);
  wait_for_peer(rank, window, peer, "to grant its lock, which another rank may hold",
                [&] { return target.lock == Target::Lock::held; });
}

void await_bulk_transfers(Rank& rank, Window& window, int peer) {
  const Target& target = window.targets.at(peer);
  wait_for_peer(rank, window, peer, "to serve an access", [&] { return target.pending_bulk == 0; });
}

void request_confirmation(Rank& rank, Window& window, int peer) {
  Target& target = window.targets.at(peer);
  if (!std::exchange(target.has_unconfirmed_writes, false)) return;
  ++target.awaited_confirmations;
  send_signal(rank, window, peer, Signal::flush);
}

void await_answers(Rank& rank, Window& window, int peer) {
  const Target& target = window.targets.at(peer);
  wait_for_peer(rank, window, peer, "to serve the epoch's accesses",
                [&] { return target.is_settled(); });
}

void request_all_confirmations(Rank& rank, Window& window) {
  for (const auto& [peer, target] : window.targets) request_confirmation(rank, window, peer);
}

void await_all_answers(Rank& rank, Window& window) {
  for (const auto& [peer, target] : window.targets) await_answers(rank, window, peer);
}

void defer_window_error(Window& window, int error_class, std::string message) {
  if (!window.deferred_error) window.deferred_error = MpiError{error_class, std::move(message)};
}

void raise_deferred_error(Window& window) {
  if (window.deferred_error) throw MpiError(*std::exchange(window.deferred_error, std::nullopt));
}

}  // namespace mpisim
