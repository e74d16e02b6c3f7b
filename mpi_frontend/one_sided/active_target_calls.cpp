// Synchronization in which the target takes part: fences, and post with start.

#include "calls/one_sided.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/one_sided/epochs.hpp"

namespace mpisim {
namespace {

std::set<int> ranks_in_window(const Window& window, const Group& group) {
  std::set<int> ranks;
  for (int member = 0; member < group.size(); ++member) {
    ranks.insert(window.comm->group.rank_of(group.id_of(member)));
  }
  if (!ranks.contains(MPI_UNDEFINED)) return ranks;
  throw MpiError{MPI_ERR_GROUP, "group has members that are not in the group of win"};
}

void check_exposed(const Window& window) {
  if (!window.is_exposed) throw MpiError{MPI_ERR_RMA_SYNC, "win is not exposed by MPI_Win_post"};
}

}  // namespace

// Once the barrier is passed, every access of the old epoch is over and every rank is ready for
// those of the new one.
void calls::win_fence(Rank& rank, int assert, Window& win) {
  check_assertions(assert);
  if (win.epoch != Epoch::fence) check_no_access_epoch(win);
  check_no_exposure_epoch(win);
  if ((assert& MPI_MODE_NOPRECEDE) != 0 && !win.targets.empty()) {
    defer_window_error(win, MPI_ERR_RMA_SYNC,
                       "assert has MPI_MODE_NOPRECEDE, but accesses precede this fence");
  }
  request_all_confirmations(rank, win);
  await_all_answers(rank, win);
  win.targets.clear();
  mpisim::barrier(rank, *win.comm);
  win.epoch = (assert& MPI_MODE_NOSUCCEED) != 0 ? Epoch::none : Epoch::fence;
  raise_deferred_error(win);
}

void calls::win_post(Rank& rank, const Group& group, int assert, Window& win) {
  check_assertions(assert);
  check_no_exposure_epoch(win);
  if (win.epoch == Epoch::fence) check_no_access_epoch(win);
  const std::set<int> origins = ranks_in_window(win, group);
  win.awaited_origins = origins;
  win.is_exposed = true;
  if ((assert& MPI_MODE_NOCHECK) != 0) return;
  for (const int origin : origins) send_signal(rank, win, origin, Signal::post);
}

// It does not wait: the first access to each target does.
void calls::win_start(Rank&, const Group& group, int assert, Window& win) {
  check_assertions(assert);
  check_no_access_epoch(win);
  for (const int peer : ranks_in_window(win, group)) {
    win.targets.try_emplace(peer);
    if ((assert& MPI_MODE_NOCHECK) != 0) win.posted.insert(peer);
  }
  win.epoch = Epoch::start;
}

void calls::win_complete(Rank& rank, Window& win) {
  if (win.epoch != Epoch::start) reject_epoch(win, "MPI_Win_start was not called on win");
  for (const auto& [peer, target] : win.targets) {
    await_admission(rank, win, peer);
    await_bulk_transfers(rank, win, peer);
    // Writes need not have arrived when this call returns, unless the target may refuse them.
    if (!win.is_uniform) request_confirmation(rank, win, peer);
    win.posted.erase(peer);
    send_signal(rank, win, peer, Signal::complete);
  }
  await_all_answers(rank, win);
  win.targets.clear();
  win.epoch = Epoch::none;
  raise_deferred_error(win);
}

void calls::win_wait(Rank& rank, Window& win) {
  check_exposed(win);
  wait_until(
      rank, [&] { return win.awaited_origins.empty(); },
      [&] {
        return describe_window_wait(rank, win, *win.awaited_origins.begin(),
                                    "to call MPI_Win_complete");
      });
  win.is_exposed = false;
}

void calls::win_test(Rank& rank, Window& win, int& flag) {
  check_exposed(win);
  flag = test_once(rank, [&] { return win.awaited_origins.empty(); });
  win.is_exposed = flag == 0;
}

}  // namespace mpisim
