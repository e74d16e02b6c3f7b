#include "mpi_frontend/rank/names.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "mpi_frontend/datatypes/predefined.hpp"

namespace mpisim {
namespace {

struct ObjectNames : RankPart {
  std::unordered_map<int, std::string> by_handle;
};

}  // namespace

void set_object_name(Rank& rank, int handle, std::string_view name) {
  name = name.substr(0, MPI_MAX_OBJECT_NAME - 1);
  // The standard makes leading spaces significant, and trailing ones not.
  rank.part<ObjectNames>().by_handle[handle] = name.substr(0, name.find_last_not_of(' ') + 1);
}

std::string object_name(Rank& rank, int handle) {
  if (const auto* names = rank.find_part<ObjectNames>()) {
    const auto found = names->by_handle.find(handle);
    if (found != names->by_handle.end()) return found->second;
  }
  if (handle == MPI_COMM_WORLD) return "MPI_COMM_WORLD";
  if (handle == MPI_COMM_SELF) return "MPI_COMM_SELF";
  const Datatype* type = find_predefined_type(handle);
  return type != nullptr ? type->predefined()->name : "";
}

void forget_object_name(Rank& rank, int handle) {
  if (auto* names = rank.find_part<ObjectNames>()) names->by_handle.erase(handle);
}

std::string describe_communicator(Rank& rank, const Communicator& comm) {
  std::string name = object_name(rank, comm.handle);
  if (!name.empty()) return name;
  if (comm.is_inter()) {
    return fmt::format("an intercommunicator of {} and {} ranks", comm.size(), comm.peers().size());
  }
  return fmt::format("a communicator of size {} (as its rank {})", comm.size(), comm.rank);
}

}  // namespace mpisim
