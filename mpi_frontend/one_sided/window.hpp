#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "mpi_frontend/info/info.hpp"
#include "mpi_frontend/objects/communicator.hpp"
#include "mpi_frontend/one_sided/attached_memory.hpp"
#include "mpi_frontend/one_sided/lock_queue.hpp"
#include "mpi_frontend/one_sided/shared_segment.hpp"

namespace mpisim {

/// The call that opened a rank's current access epoch.
enum class Epoch : std::uint8_t { none, fence, start, lock, lock_all };

/// What an origin knows of one target during an epoch.
struct Target {
  enum class Lock : std::uint8_t { none, requested, held };

  Lock lock = Lock::none;  ///< It stays `none` under MPI_MODE_NOCHECK.
  /// Small writes get no answer of their own: one confirmation covers all that went before it.
  bool has_unconfirmed_writes = false;
  int awaited_confirmations = 0;
  int pending_accesses = 0;  ///< Those that do get an answer: fetches, and bulk transfers.
  int pending_bulk = 0;
  int pending_bulk_accumulates = 0;

  bool is_settled() const { return pending_accesses == 0 && awaited_confirmations == 0; }
};

/// One rank's part of a window. It keeps nothing for a peer that the current epochs do not involve,
/// unless they share memory. Peers are named by their ranks in `comm`.
class Window : public ErrorSite {
 public:
  bool is_dynamic() const { return flavor == MPI_WIN_FLAVOR_DYNAMIC; }

  /// Null unless the rank can reach that part by loads and stores.
  const WindowMemory* memory_of(int peer) const {
    if (segment) return &segment->parts()[peer];
    return peer == comm->rank ? &memory : nullptr;
  }

  Ref<Communicator> comm;  ///< Private. Its context names the window in packets.
  int flavor = MPI_WIN_FLAVOR_CREATE;
  WindowMemory memory;  ///< Of a dynamic window: empty, and at MPI_BOTTOM.
  /// If all parts have the same size and unit, an origin can check an access without the target.
  bool is_uniform = false;
  Info hints;  ///< Those that the program has set.

  // At most one of these is in use, as the flavor says.
  std::unique_ptr<std::byte[]> allocation;
  std::unique_ptr<SharedSegment> segment;
  AttachedMemory attached;

  // As an origin.
  Epoch epoch = Epoch::none;
  bool locks_on_first_access = false;  ///< So that MPI_Win_lock_all need not reach every rank.
  bool orders_accumulates = true;
  /// Since the last flush, an access has done more than look at a flag.
  bool has_worked = false;
  std::map<int, Target> targets;
  std::set<int> posted;  ///< Targets that have called MPI_Win_post, until we complete.
  std::optional<MpiError> deferred_error;  ///< For the next synchronizing call to raise.

  // As a target.
  bool is_exposed = false;  ///< By MPI_Win_post.
  std::set<int> awaited_origins;
  LockQueue lock;
};

}  // namespace mpisim
