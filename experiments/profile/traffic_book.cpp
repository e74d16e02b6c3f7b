#include "experiments/profile/traffic_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mpisim {
namespace {

void add_traffic(Traffic& sum, const Traffic& more) {
  sum.messages += more.messages;
  sum.bytes += more.bytes;
}

int size_of(const CommunicatorNote& communicator) {
  int size = 0;
  for (const auto& members : communicator.group) size += members.count;
  for (const auto& members : communicator.remote_group) size += members.count;
  return size;
}

}  // namespace

void TrafficBook::describe(recording::Network network) {
  network_ = std::move(network);
  bytes_by_resource_.resize(network_.capacities.size());
}

void TrafficBook::describe(CommunicatorNote note) {
  const auto [index, is_new] =
      communicator_indices_.try_emplace(note.context, communicators_.size());
  if (is_new) communicators_.push_back({note.context});
  CommunicatorNote& known = communicators_[index->second];
  if (!note.name.empty()) known.name = std::move(note.name);
  if (!known.group.empty()) return;
  known.group = std::move(note.group);
  known.remote_group = std::move(note.remote_group);
}

void TrafficBook::add_rank() {
  if (ranks_++ >> block_bits_ < most_blocks) return;
  ++block_bits_;
  for (int from = 0; from < most_blocks; ++from) {
    for (int to = 0; to < most_blocks; ++to) {
      const Traffic moved = std::exchange(cell(from, to), {});
      add_traffic(cell(from / 2, to / 2), moved);
    }
  }
}

void TrafficBook::count(const Flight& message) {
  const Traffic traffic{1, message.bytes};
  add_traffic(cell(message.sender >> block_bits_, message.receiver >> block_bits_), traffic);
  if (message.label.purpose == Purpose::one_sided) return;
  const std::uint64_t context = communicator_of(message.label.context);
  if (latest_traffic_ == nullptr || latest_traffic_->first != context) {
    latest_traffic_ = &*communicator_traffic_.try_emplace(context).first;
  }
  add_traffic(latest_traffic_->second, traffic);
}

void TrafficBook::load(recording::Body resources, Bytes bytes) {
  while (!resources.empty()) {
    bytes_by_resource_.at(recording::unpack<std::uint32_t>(resources)) += bytes;
  }
}

std::vector<CommunicatorNote> TrafficBook::communicators() const {
  std::vector<CommunicatorNote> all = communicators_;
  std::erase_if(all, [](const CommunicatorNote& each) { return each.group.empty(); });
  int unnamed = 0;
  for (CommunicatorNote& each : all) {
    if (each.name.empty()) each.name = fmt::format("communicator {}", ++unnamed);
  }
  return all;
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
  finish_communicators(profile);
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

void TrafficBook::finish_communicators(RunProfile& profile) const {
  constexpr std::size_t most = 100;
  std::vector<CommunicatorProfile>& used = profile.communicators;
  for (const CommunicatorNote& each : communicators()) {
    const auto traffic = communicator_traffic_.find(each.context);
    if (traffic == communicator_traffic_.end()) continue;
    used.push_back({each.name, size_of(each), traffic->second});
  }
  std::ranges::stable_sort(used, std::greater(),
                           [](const CommunicatorProfile& each) { return each.traffic.bytes; });
  if (used.size() <= most) return;
  profile.aggregations.push_back(
      fmt::format("Of {} communicators, the {} with most bytes are listed.", used.size(), most));
  used.resize(most);
}

}  // namespace mpisim
