#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "mpi_frontend/world/transport.hpp"

namespace mpisim {

/// Gives each rank its own copy of some regions of memory. One rank's copy is in place; the others
/// are stored, and are swapped only when another rank is about to run.
class PrivateVariables {
 public:
  /// What the regions hold now is what every rank starts with.
  PrivateVariables(std::vector<std::span<std::byte>> regions, std::size_t ranks);

  /// Before the rank's first turn.
  void start(RankId rank);
  void make_resident(RankId rank);

  /// Where the bytes that `owner` knows by `address` are now.
  std::byte* locate(RankId owner, std::byte* address);
  /// Whether `address` is in the regions, or in the stored copies that take turns there.
  bool holds(const std::byte* address) const;
  /// Of the start of the rank's stored copy. The processor foresees the rest.
  Footprint footprint_of(RankId rank) const { return {stored(rank), std::min<Bytes>(size_, 256)}; }

 private:
  std::byte* stored(RankId rank) const { return store_.get() + rank * size_; }

  std::vector<std::span<std::byte>> regions_;
  Bytes size_ = 0;
  std::vector<std::byte> initial_;
  std::unique_ptr<std::byte[]> store_;
  RankId ranks_;
  RankId resident_ = 0;
};

}  // namespace mpisim
