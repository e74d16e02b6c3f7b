#pragma once

#include <unordered_map>
#include <vector>

#include "mpi_frontend/checks/buffer_index.hpp"
#include "mpi_frontend/checks/reporter.hpp"

namespace mpisim::checks {

/// The program's memory that one operation uses.
struct BufferUse {
  std::vector<TypedBuffer> read;
  std::vector<TypedBuffer> written;
};

/// Knows the buffers that belong to pending operations. Folded ones have no contents, so they are
/// left alone.
class BufferChecks {
 public:
  explicit BufferChecks(Reporter& reporter) : reporter_(reporter) {}

  /// Reports an operation that writes where it reads, or twice in one place.
  void check_within(const BufferUse& use, const CallSite& site);
  /// Reports one that collides with a pending operation.
  void check_against_pending(const BufferUse& use, const CallSite& site);

  /// The memory belongs to the request until it is released.
  void hold(const Request& request, const BufferUse& use, const CallSite& site);
  /// Reports if what it had to send has changed since it was held.
  void check_unchanged(const Request& request, const CallSite& concluding);
  void release(const Request& request);

 private:
  struct Held {
    CallSite site;
    std::vector<TypedBuffer> read;  ///< The index keeps their types alive.
    std::size_t digest = 0;
  };

  void report_collision(const CallSite& site, bool writes, BufferIndex::Owner owner,
                        bool owner_writes);

  Reporter& reporter_;
  std::unordered_map<BufferIndex::Owner, Held> held_;
  BufferIndex being_read_;
  BufferIndex being_written_;
};

}  // namespace mpisim::checks
