#pragma once

#include <memory>
#include <span>
#include <vector>

#include "mpi_frontend/world/transport.hpp"

namespace mpisim {

/// `count` ids, `stride` apart.
struct IdRange {
  RankId first = 0;
  int count = 0;
  int stride = 1;

  RankId operator[](int position) const { return first + position * stride; }
};

/// An ordered set of ranks, immutable and cheap to copy. It is stored as ranges, so that the world,
/// and the rows and columns of a grid, take the same few bytes in a job of any size.
class Group {
 public:
  /// Gathers distinct ids, in order, into as few ranges as it can.
  class Builder {
   public:
    void add(RankId id) { add({id, 1}); }
    void add(IdRange range);
    void add(const Group& group);
    Group build() const;

   private:
    std::vector<IdRange> ranges_;
  };

  Group() = default;
  explicit Group(IdRange range) : whole_(range) {}
  /// The inverse of `ranges`, for a group that came in a message.
  static Group of_ranges(std::span<const IdRange> ranges);

  int size() const { return whole_.count; }
  RankId id_of(int rank) const { return pieces_ ? id_in_pieces(rank) : whole_[rank]; }
  /// MPI_UNDEFINED for a stranger.
  int rank_of(RankId id) const;
  bool contains(RankId id) const { return rank_of(id) >= 0; }
  bool contains(const Group& other) const;
  std::span<const IdRange> ranges() const;

  /// The members whose ranks are in `ranks`, in that order.
  Group slice(IdRange ranks) const;

  /// MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL.
  int compare(const Group& other) const;

 private:
  struct Pieces;
  RankId id_in_pieces(int rank) const;

  IdRange whole_;  ///< With pieces, only its count has a meaning.
  std::shared_ptr<Pieces> pieces_;
};

}  // namespace mpisim
