#include "experiments/profile/traffic_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mpisim {

void TrafficBook::describe(recording::Network network) {
  network_ = std::move(network);
  bytes_by_resource_.resize(network_.capacities.size());
}

void TrafficBook::add_rank() {
  if (ranks_++ >> block_bits_ < most_blocks) return;
  ++block_bits_;
  for (int from = 0; from < most_blocks; ++from) {
    for (int to = 0; to < most_blocks; ++to) {
      const Traffic moved = std::exchange(cell(from, to), {});
      cell(from / 2, to / 2) += moved;
    }
  }
}

void TrafficBook::count(const Flight& message) {
  cell(message.sender >> block_bits_, message.receiver >> block_bits_) += {1, message.bytes};
}

void TrafficBook::load(recording::Body resources, Bytes bytes) {
  while (!resources.empty()) {
    bytes_by_resource_.at(recording::unpack<std::uint32_t>(resources)) += bytes;
  }
}

LinkLoad TrafficBook::load_of(std::size_t resource, Time length) const {
  const Bytes bytes = bytes_by_resource_.at(resource);
  if (bytes == 0 || length == Time::zero()) return {bytes};
  const double seconds =
      static_cast<double>(bytes) / network_.capacities[resource].bytes_per_second;
  return {bytes, std::min(1.0, seconds / to_seconds(length))};
}

void TrafficBook::finish(RunProfile& profile) const {
  const Time length = profile.job.totals.simulated;
  profile.job.cluster_nodes = network_.nodes;
  profile.links.resize(network_.links);
  profile.node_memories.resize(network_.nodes);
  std::size_t resource = 0;
  for (LinkLoad& link : profile.links) link = load_of(resource++, length);
  for (LinkLoad& memory : profile.node_memories) memory = load_of(resource++, length);
  profile.storage = load_of(resource, length);
  finish_matrix(profile);
}

void TrafficBook::finish_matrix(RunProfile& profile) const {
  TrafficMatrix& matrix = profile.matrix;
  matrix.ranks_per_block = 1 << block_bits_;
  matrix.blocks = ((ranks_ - 1) >> block_bits_) + 1;
  for (int index = 0; index < std::ssize(matrix_); ++index) {
    if (matrix_[index].messages == 0) continue;
    matrix.cells.push_back({index / most_blocks, index % most_blocks, matrix_[index]});
  }
  if (block_bits_ == 0) return;
  profile.aggregations.push_back(
      fmt::format("The communication matrix sums blocks of {} ranks.", matrix.ranks_per_block));
}

}  // namespace mpisim
