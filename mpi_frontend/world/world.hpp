#pragma once

#include "mpi_frontend/world/call_lock.hpp"
#include "mpi_frontend/world/job.hpp"
#include "mpi_frontend/world/observer.hpp"
#include "mpi_frontend/world/transport.hpp"
#include "support/quantities.hpp"

namespace mpisim {

/// Work that MPI does besides sending. Where time is real, it has been paid by doing the work.
class Costs {
 public:
  /// The rank's core copies, packs or reduces this many bytes.
  virtual void charge_local_work(Bytes bytes) = 0;

  /// `cookie` completes when the storage has served one operation of this size.
  virtual void use_storage(Bytes bytes, Cookie cookie) = 0;

  /// Call before touching what ranks share outside packets, such as a file: lets all that happens
  /// earlier happen first.
  virtual void catch_up() = 0;
  /// False where ranks take turns, so that what one does between two waits is atomic.
  virtual bool ranks_run_at_once() { return false; }

 protected:
  ~Costs() = default;
};

class Clock {
 public:
  /// Since the job's start, and the same on all ranks.
  virtual Time now() = 0;

  /// These bracket each MPI call that may communicate or wait, and may nest. What lies outside is
  /// the program's computation.
  virtual void enter_call() = 0;
  virtual void leave_call() = 0;

 protected:
  ~Clock() = default;
};

/// All that lies below a rank's MPI semantics.
struct World {
  Transport& transport;
  Job& job;
  Costs& costs;
  Clock& clock;
  CallLock* call_lock = nullptr;  ///< Null where a rank can have no threads.
  Observer* observer = nullptr;   ///< Null unless the run is recorded.
};

}  // namespace mpisim
