#pragma once

#include "simulator/hosts/process/threads/thread_scheduler.hpp"

// What libmpisim offers libc's stand-ins for threads. Libraries start threads and count cores in
// their constructors, so all of this works before libmpisim's have run.
#pragma GCC visibility push(default)
namespace mpisim {

/// Null until a rank that is a process starts a thread.
extern ThreadScheduler* current_threads;

/// Comes before a thread is started.
void expect_simulated_thread();
void prepare_simulated_exit();

/// Those that the platform gives the rank, or 0 outside one.
int simulated_cores();
bool simulated_rank_has_child();
/// A thread of the simulator's own does not count.
bool simulated_rank_has_one_thread();

}  // namespace mpisim
#pragma GCC visibility pop

namespace mpisim {

/// For MPI_Init in a process. Gives the lock for MPI_THREAD_MULTIPLE.
CallLock& attach_threads(RemoteGate& gate, RankClock& clock, const RankSetup& setup);

}  // namespace mpisim
