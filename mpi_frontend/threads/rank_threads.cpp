#include "mpi_frontend/threads/rank_threads.hpp"

#include "mpi_frontend/threads/lock_scopes.hpp"
#include "mpi_frontend/world/entry.hpp"

namespace mpisim {
namespace {

/// Puts a thread's call into the rank, or no call, for a while.
class CallShown {
 public:
  CallShown(const RankThreads& threads, const RankThreads::CallState& state)
      : threads_(threads), former_(threads.exchange_state(state)) {}
  CallShown(const CallShown&) = delete;
  ~CallShown() { threads_.exchange_state(former_); }

  const RankThreads::CallState& former() const { return former_; }

 private:
  const RankThreads& threads_;
  RankThreads::CallState former_;
};

/// A thread's wait as other threads ask about it.
class WaitOfThread final : public WaitReason {
 public:
  WaitOfThread(const RankThreads& threads, const WaitReason& reason)
      : threads_(threads), reason_(reason), away_(threads, {}) {}

  std::string describe() const override {
    const CallShown shown(threads_, away_.former());
    return reason_.describe();
  }
  void explain(Stall& stall) const override {
    const CallShown shown(threads_, away_.former());
    reason_.explain(stall);
  }
  bool is_over() const override {
    try {
      return reason_.is_over();
    } catch (const MpiError&) {
      return true;  // The waiting thread then meets the error itself.
    }
  }

 private:
  const RankThreads& threads_;
  const WaitReason& reason_;
  CallShown away_;
};

}  // namespace

void RankThreads::begin(Rank& rank, CallLock& lock) {
  rank_ = &rank;
  lock_ = &lock;
  below_ = &rank.transport();
  rank.replace_transport(*this);
  rank.call_lock = &lock;
}

RankThreads::CallState RankThreads::exchange_state(const CallState& state) const {
  return {std::exchange(rank_->call_site, state.site),
          std::exchange(rank_->paused_task, state.paused_task)};
}

const Arrival& RankThreads::await(const WaitReason& reason) {
  const WaitOfThread wait(*this, reason);
  const Arrival* arrival = lock_->await(wait);
  return arrival != nullptr ? *arrival : nothing_;
}

const Arrival* RankThreads::poll() {
  const CallShown away(*this, {});
  return lock_->poll();
}

LockedRank::LockedRank(Rank& rank) : rank_(rank), held_(rank.call_lock) {}

ProgramsTurn::ProgramsTurn() {
  if (current_rank == nullptr || current_rank->call_lock == nullptr) return;
  rank_ = current_rank;
  site_ = std::exchange(rank_->call_site, {});
  levels_ = rank_->call_lock->release();
}

ProgramsTurn::~ProgramsTurn() {
  if (rank_ == nullptr) return;
  rank_->call_lock->retake(levels_);
  rank_->call_site = site_;
}

}  // namespace mpisim
