#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "mpi_frontend/objects/communicator.hpp"
#include "mpi_frontend/one_sided/lock_queue.hpp"

namespace mpisim {

struct WindowShape {
  MPI_Aint size = 0;
  MPI_Aint unit = 1;  ///< The bytes in one step of a displacement.
};

/// The call that opened a rank's current access epoch.
enum class Epoch : std::uint8_t { none, fence, start, lock, lock_all };

/// What an origin knows of one target during an epoch.
struct Target {
  enum class Lock : std::uint8_t { none, requested, held };

  Lock lock = Lock::none;  ///< It stays `none` under MPI_MODE_NOCHECK.
  /// Small writes get no answer of their own: one confirmation covers all that went before it.
  bool has_unconfirmed_writes = false;
  bool awaits_confirmation = false;
  bool has_bulk_accumulate = false;
  int pending_accesses = 0;  ///< Those that do get an answer: gets, and bulk transfers.
  int pending_bulk = 0;

  bool is_settled() const { return pending_accesses == 0 && !awaits_confirmation; }
};

/// One rank's part of a window. It keeps nothing for a peer that the current epochs do not involve.
/// Peers are named by their ranks in `comm`.
class Window : public ErrorSite {
 public:
  Ref<Communicator> comm;  ///< Private. Its context names the window in packets.
  void* base = nullptr;
  WindowShape shape;
  /// If all ranks have the same shape, an origin can check an access without asking the target.
  bool is_uniform = false;
  std::unique_ptr<std::byte[]> own_memory;  ///< From MPI_Win_allocate.

  // As an origin.
  Epoch epoch = Epoch::none;
  bool locks_on_first_access = false;  ///< So that MPI_Win_lock_all need not reach every rank.
  std::map<int, Target> targets;
  std::set<int> posted;  ///< Targets that have called MPI_Win_post, until we complete.
  std::optional<MpiError> deferred_error;  ///< For the next synchronizing call to raise.

  // As a target.
  bool is_exposed = false;  ///< By MPI_Win_post.
  std::set<int> awaited_origins;
  LockQueue lock;
};

}  // namespace mpisim
