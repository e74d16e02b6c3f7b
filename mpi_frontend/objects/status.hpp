#pragma once

#include <mpi_constants.h>

#include <cstdint>

#include "support/quantities.hpp"

namespace mpisim {

/// What an MPI_Status tells. The default is the standard's empty status.
struct Outcome {
  int source = MPI_ANY_SOURCE;
  int tag = MPI_ANY_TAG;
  Bytes size = 0;
  bool cancelled = false;

  static Outcome of(const MPI_Status& status) {
    const std::uint64_t high = static_cast<std::uint32_t>(status.count_hi_and_cancelled);
    const std::uint64_t bytes = (high >> 1) << 32 | static_cast<std::uint32_t>(status.count_lo);
    return {status.MPI_SOURCE, status.MPI_TAG, static_cast<Bytes>(bytes), (high & 1) != 0};
  }

  /// `status` may be null. MPI_ERROR stays as it is: only calls that give several statuses set it.
  void store(MPI_Status* status) const {
    if (status == nullptr) return;
    status->count_lo = static_cast<int>(size);
    status->count_hi_and_cancelled = static_cast<int>((size >> 32) << 1 | (cancelled ? 1 : 0));
    status->MPI_SOURCE = source;
    status->MPI_TAG = tag;
  }
};

}  // namespace mpisim
