#pragma once

#include <mpi_constants.h>

#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

#include "support/quantities.hpp"
#include "support/system_call.hpp"

namespace mpisim {

class Communicator;
class Rank;

/// One rank's part of a window.
struct WindowMemory {
  void* base = nullptr;
  MPI_Aint size = 0;
  MPI_Aint unit = 1;  ///< The bytes in one step of a displacement.
};

/// The memory of MPI_Win_allocate_shared, as one rank sees it. It has no name, so nothing is left
/// of it when the ranks are gone.
class SharedSegment {
 public:
  /// Collective. It fails on all ranks or on none. The parts begin on pages of their own if all
  /// ranks allow gaps.
  SharedSegment(Rank& rank, Communicator& comm, const WindowMemory& own, bool allows_gaps);

  const std::vector<WindowMemory>& parts() const { return parts_; }

  /// Makes accumulates atomic where ranks run at once. Its holder must not use the transport.
  void lock();
  void unlock();

 private:
  struct Unmap {
    Bytes size;
    void operator()(std::byte* address) const;
  };

  /// Collective.
  std::byte* share(Rank& rank, Communicator& comm, Bytes size, bool in_one_process);
  /// False if the system refuses. Without a file, the memory is this process's alone.
  bool map(const Descriptor& file, Bytes size);

  std::vector<WindowMemory> parts_;
  std::unique_ptr<std::byte, Unmap> mapping_;  ///< Ranks of one process use their first one's.
  std::atomic_flag* is_locked_ = nullptr;      ///< In a page before the parts.
};

}  // namespace mpisim
