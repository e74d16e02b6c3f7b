#pragma once

#include <algorithm>
#include <bit>

#include "mpi_frontend/collectives/team.hpp"

namespace mpisim::collectives {

/// Numbers a team's ranks as an algorithm wants them. The root always has seat 0.
class Seating {
 public:
  /// Every rank has a seat.
  static Seating around(const Team& team, int root) { return {team, root, team.size()}; }

  /// The seats are a power of two. To make it so, the first ranks pair up: the one that stays holds
  /// the seat, and its guest, the next rank, sits out.
  static Seating folded(const Team& team, int root) {
    return {team, root, static_cast<int>(std::bit_floor<unsigned>(team.size()))};
  }

  /// The same seats with the bits of their numbers reversed. Recursive halving then sends its
  /// largest messages to the nearest ranks.
  Seating reversed() const {
    Seating other = *this;
    other.is_reversed_ = true;
    return other;
  }

  int seats() const { return seats_; }
  /// A guest's is that of its host.
  int own() const { return arrange(place_ < 2 * pairs() ? place_ / 2 : place_ - pairs()); }
  int rank_at(int seat) const { return rank_of(place_at(arrange(seat))); }
  /// Counts from the root, and may be asked for the seat after the last.
  int place_at(int seat) const { return seat + std::min(seat, pairs()); }

  bool is_host() const { return place_ < 2 * pairs() && place_ % 2 == 0; }
  bool is_guest() const { return place_ < 2 * pairs() && place_ % 2 == 1; }
  /// A host's guest, or a guest's host.
  int partner() const { return rank_of(place_ ^ 1); }

  /// In the binomial tree, a seat leads those up to `reach()` after it. Its children are the powers
  /// of two below that away, and its parent is that far before it.
  int reach() const { return own() == 0 ? std::bit_ceil<unsigned>(seats_) : own() & -own(); }
  int parent() const { return rank_at(own() - reach()); }
  int subtree_end(int seat, int its_reach) const { return std::min(seat + its_reach, seats_); }
  int subtree_size() const { return subtree_end(own(), reach()) - own(); }

 private:
  Seating(const Team& team, int root, int seats)
      : ranks_(team.size()),
        root_(root),
        seats_(seats),
        place_(team.rank() - root + (team.rank() < root ? ranks_ : 0)) {}

  int pairs() const { return ranks_ - seats_; }
  int rank_of(int place) const { return place + root_ - (place + root_ >= ranks_ ? ranks_ : 0); }

  int arrange(int seat) const {
    if (!is_reversed_) return seat;
    int mirrored = 0;
    for (int bit = 1; bit < seats_; bit *= 2) mirrored = 2 * mirrored + ((seat & bit) != 0 ? 1 : 0);
    return mirrored;
  }

  int ranks_;
  int root_;
  int seats_;
  int place_;
  bool is_reversed_ = false;
};

}  // namespace mpisim::collectives
