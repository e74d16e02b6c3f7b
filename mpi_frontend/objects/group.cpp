#include "mpi_frontend/objects/group.hpp"

#include <mpi_constants.h>

#include <algorithm>
#include <unordered_map>

namespace mpisim {
namespace {

/// Up to this many ranges, searching them all is as quick as an index, and takes no memory.
constexpr std::size_t most_ranges_searched = 16;

int position_in(const IdRange& range, RankId id) {
  const int offset = id - range.first;
  const int position = offset / range.stride;
  const bool is_member = offset % range.stride == 0 && position >= 0 && position < range.count;
  return is_member ? position : MPI_UNDEFINED;
}

}  // namespace

struct Group::Pieces {
  std::vector<IdRange> ranges;
  std::vector<int> first_ranks;
  std::unordered_map<RankId, int> ranks_by_id;  ///< Filled on first use.
};

void Group::Builder::add(IdRange range) {
  if (range.count == 0) return;
  if (!ranges_.empty()) {
    IdRange& last = ranges_.back();
    const int step = range.first - last[last.count - 1];
    if ((last.count == 1 || last.stride == step) && (range.count == 1 || range.stride == step)) {
      last = {last.first, last.count + range.count, step};
      return;
    }
  }
  ranges_.push_back(range);
}

void Group::Builder::add(const Group& group) {
  for (const IdRange& range : group.ranges()) add(range);
}

Group Group::Builder::build() const { return of_ranges(ranges_); }

Group Group::of_ranges(std::span<const IdRange> ranges) {
  if (ranges.size() == 1) return Group(ranges.front());
  Group group;
  if (ranges.empty()) return group;
  group.pieces_ = std::make_shared<Pieces>();
  group.pieces_->ranges.assign(ranges.begin(), ranges.end());
  for (const IdRange& range : ranges) {
    group.pieces_->first_ranks.push_back(group.whole_.count);
    group.whole_.count += range.count;
  }
  return group;
}

std::span<const IdRange> Group::ranges() const {
  if (pieces_) return pieces_->ranges;
  return {&whole_, size() > 0 ? 1U : 0U};
}

RankId Group::id_in_pieces(int rank) const {
  const std::vector<int>& firsts = pieces_->first_ranks;
  const auto piece = std::upper_bound(firsts.begin(), firsts.end(), rank) - firsts.begin() - 1;
  return pieces_->ranges[piece][rank - firsts[piece]];
}

int Group::rank_of(RankId id) const {
  if (ranges().size() > most_ranges_searched) {
    auto& index = pieces_->ranks_by_id;
    for (int rank = static_cast<int>(index.size()); rank < size(); ++rank) {
      index.emplace(id_of(rank), rank);
    }
    const auto found = index.find(id);
    return found != index.end() ? found->second : MPI_UNDEFINED;
  }
  int first_rank = 0;
  for (const IdRange& range : ranges()) {
    const int position = position_in(range, id);
    if (position != MPI_UNDEFINED) return first_rank + position;
    first_rank += range.count;
  }
  return MPI_UNDEFINED;
}

bool Group::contains(const Group& other) const {
  for (const IdRange& range : other.ranges()) {
    // One range holds another if it holds the first two members and the last.
    const int deciding = pieces_ ? range.count : std::min(range.count, 2);
    for (int position = 0; position < deciding; ++position) {
      if (!contains(range[position])) return false;
    }
    if (!contains(range[range.count - 1])) return false;
  }
  return true;
}

Group Group::slice(IdRange ranks) const {
  if (ranks.count == 0) return {};
  if (!pieces_) {
    const int stride = ranks.count > 1 ? whole_.stride * ranks.stride : 1;
    return Group({whole_[ranks.first], ranks.count, stride});
  }
  Builder members;
  for (int position = 0; position < ranks.count; ++position) members.add(id_of(ranks[position]));
  return members.build();
}

int Group::compare(const Group& other) const {
  if (size() != other.size()) return MPI_UNEQUAL;
  // Two ranges that start with the same two members are the same.
  const int deciding = pieces_ || other.pieces_ ? size() : std::min(size(), 2);
  int rank = 0;
  while (rank < deciding && id_of(rank) == other.id_of(rank)) ++rank;
  if (rank == deciding) return MPI_IDENT;
  for (; rank < size(); ++rank) {
    if (!other.contains(id_of(rank))) return MPI_UNEQUAL;
  }
  return MPI_SIMILAR;
}

}  // namespace mpisim
