#include "mpi_frontend/rank/observation.hpp"

#include "mpi_frontend/world/packet_purpose.hpp"

namespace mpisim {
namespace {

static_assert(make_context(0, 1) == contexts_per_communicator);
static_assert(static_cast<std::uint64_t>(Channel::program) == programs_channel);

std::vector<CommunicatorNote::Members> noted_members(const Group& group) {
  std::vector<CommunicatorNote::Members> members;
  if (group.size() == 0) return members;
  members.reserve(group.ranges().size());
  for (const IdRange& range : group.ranges()) {
    members.push_back({range.first, range.count, range.stride});
  }
  return members;
}

}  // namespace

void observe_communicator(Rank& rank, const Communicator& comm, std::string_view name) {
  if (rank.observer == nullptr || comm.rank != 0) return;
  rank.observer->note(CommunicatorNote{comm.context, std::string(name), noted_members(comm.group),
                                       noted_members(comm.remote_group)});
}

void observe_communicator_name(Rank& rank, const Communicator& comm, std::string_view name) {
  if (rank.observer == nullptr) return;
  rank.observer->note(CommunicatorNote{comm.context, std::string(name)});
}

}  // namespace mpisim
