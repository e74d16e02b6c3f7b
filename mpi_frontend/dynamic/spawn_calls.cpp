#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <sstream>

#include "calls/dynamic.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/dynamic/ports.hpp"
#include "mpi_frontend/info/info.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

namespace fs = std::filesystem;

/// The arguments that describe one program, and their names in errors.
struct SpawnArguments {
  const char* command;
  char** arguments;
  int ranks;
  MPI_Info info;

  std::string command_name = "command";
  std::string ranks_name = "maxprocs";
  std::string info_name = "info";
};

std::string hint_or_empty(const Info* info, std::string_view key) {
  const std::string* value = info != nullptr ? info->find(key) : nullptr;
  return value != nullptr ? *value : "";
}

/// Relative names start from the root's directory, which the job does not know.
void resolve_paths(Program& program, const Info* info) {
  std::error_code failure;
  const fs::path here = fs::current_path(failure);
  if (failure) throw MpiError{MPI_ERR_SPAWN, "the root's directory is lost: " + failure.message()};
  const std::string wanted = hint_or_empty(info, "wdir");
  program.directory = wanted.empty() ? here : here / wanted;

  std::istringstream folders(hint_or_empty(info, "path"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    program.search_path += (here / folder).string() + ':';
  }
  program.search_path += here.string();
  const fs::path command = program.command;
  if (command.has_parent_path() && fs::exists(here / command, failure)) {
    program.command = here / command;
  }
}

SpawnRequest checked_request(Rank& rank, const SpawnArguments& given) {
  check_pointer(given.command, given.command_name.c_str());
  if (given.ranks < 1) {
    reject_value(MPI_ERR_ARG, given.ranks_name.c_str(), given.ranks, "must be positive");
  }
  const Info* info =
      given.info == MPI_INFO_NULL ? nullptr : &find_info(rank, given.info, given.info_name.c_str());
  SpawnRequest request{{.command = given.command, .ranks = given.ranks},
                       hint_or_empty(info, "host")};
  for (char** next = given.arguments; next != nullptr && *next != nullptr; ++next) {
    request.program.arguments.emplace_back(*next);
  }
  resolve_paths(request.program, info);
  return request;
}

int count_children(const std::vector<SpawnRequest>& requests) {
  long total = 0;
  for (const SpawnRequest& request : requests) total += request.program.ranks;
  if (total > INT_MAX) {
    reject_value(MPI_ERR_ARG, "the sum of array_of_maxprocs", total, "no world is that large");
  }
  return static_cast<int>(total);
}

Introduction start_children(Rank& rank, const std::vector<SpawnRequest>& requests,
                            const Group& parents) {
  const std::string port = open_new_port(rank);
  const SpawnResult result = rank.job().spawn(requests, port);
  if (!result.failure.empty()) {
    close_own_port(rank, port);
    throw MpiError{MPI_ERR_SPAWN, result.failure};
  }
  Introduction children = admit_client(
      rank, port, parents, fmt::format("for {} to call MPI_Init", requests[0].program.command));
  close_own_port(rank, port);
  return children;
}

/// Collective. `make_requests` runs at the root alone. Either all children start, or none.
void spawn_world(Rank& rank, Communicator& comm, int root, MPI_Comm& intercomm, int* codes,
                 const std::function<std::vector<SpawnRequest>()>& make_requests) {
  intercomm = MPI_COMM_NULL;
  int children = 0;
  std::optional<MpiError> failure;
  try {
    intercomm = make_connection(rank, comm, root, [&] {
      const std::vector<SpawnRequest> requests = make_requests();
      children = count_children(requests);
      return start_children(rank, requests, comm.group);
    });
  } catch (const MpiError& error) {
    failure = error;
  }
  broadcast(rank, comm, std::as_writable_bytes(std::span(&children, 1)), root);
  if (codes != MPI_ERRCODES_IGNORE)
    std::fill_n(codes, children, failure ? MPI_ERR_SPAWN : MPI_SUCCESS);
  if (failure) throw MpiError(*failure);
}

}  // namespace

void calls::comm_spawn(Rank& rank, const char* command, char** argv, int maxprocs, MPI_Info info,
                       int root, Communicator& comm, MPI_Comm& intercomm, int* array_of_errcodes) {
  spawn_world(rank, comm, root, intercomm, array_of_errcodes, [&] {
    return std::vector{checked_request(rank, {command, argv, maxprocs, info})};
  });
}

void calls::comm_spawn_multiple(Rank& rank, int count, char** array_of_commands,
                                char*** array_of_argv, const int* array_of_maxprocs,
                                const MPI_Info* array_of_info, int root, Communicator& comm,
                                MPI_Comm& intercomm, int* array_of_errcodes) {
  spawn_world(rank, comm, root, intercomm, array_of_errcodes, [&] {
    if (count < 1) reject_value(MPI_ERR_ARG, "count", count, "must be positive");
    check_pointer(array_of_commands, "array_of_commands");
    check_pointer(array_of_maxprocs, "array_of_maxprocs");
    check_pointer(array_of_info, "array_of_info");
    std::vector<SpawnRequest> requests;
    for (int index = 0; index < count; ++index) {
      const auto name = [&](const char* array) { return fmt::format("{}[{}]", array, index); };
      char** arguments = array_of_argv == MPI_ARGVS_NULL ? nullptr : array_of_argv[index];
      requests.push_back(checked_request(
          rank,
          {array_of_commands[index], arguments, array_of_maxprocs[index], array_of_info[index],
           name("array_of_commands"), name("array_of_maxprocs"), name("array_of_info")}));
    }
    return requests;
  });
}

}  // namespace mpisim
