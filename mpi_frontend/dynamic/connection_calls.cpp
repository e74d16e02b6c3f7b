// Ports, the names of services, and disconnecting.

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>

#include "calls/communicators.hpp"
#include "calls/dynamic.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/dynamic/ports.hpp"
#include "mpi_frontend/info/info.hpp"
#include "mpi_frontend/messaging/blocking.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

void check_port_arguments(Rank& rank, const char* port_name, MPI_Info info) {
  if (port_name == nullptr) throw MpiError{MPI_ERR_PORT, "port_name is a null pointer"};
  if (info != MPI_INFO_NULL) find_info(rank, info, "info");
}

Time checked_timeout(const char* name, std::string_view text) {
  unsigned seconds = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
  if (error == std::errc() && end == text.end()) return from_seconds(seconds);
  throw MpiError{MPI_ERR_INFO_VALUE,
                 fmt::format("{} is '{}', but must be a whole number of seconds", name, text)};
}

/// Under MPICH's names. Without one, a client that nobody accepts is diagnosed as a deadlock.
std::optional<Time> timeout_of_connecting(Rank& rank, MPI_Info info) {
  const std::string* hint =
      info == MPI_INFO_NULL ? nullptr : find_info(rank, info, "info").find("timeout");
  if (hint != nullptr) return checked_timeout("the hint timeout", *hint);
  const char* variable = "MPIR_CVAR_CH4_COMM_CONNECT_TIMEOUT";
  if (const char* value = std::getenv(variable)) return checked_timeout(variable, value);
  return {};
}

std::string directory_name_of_service(std::string_view name) {
  return fmt::format("service {}", name);
}

[[noreturn]] void reject_service(int error_class, std::string_view name, const char* problem) {
  throw MpiError{error_class, fmt::format("service_name is '{}', {}", name, problem)};
}

/// The program can no longer wait for a request that it has freed.
void finish_freed_transfers(Rank& rank, const Communicator& comm) {
  const auto none_is_left = [&] {
    for (const Request* each = rank.freed_requests.pending().first(); each; each = each->next) {
      const auto* transfer = dynamic_cast<const Transfer*>(each);
      if (transfer != nullptr && &transfer->endpoint().comm == &comm) return false;
    }
    return true;
  };
  wait_until(rank, none_is_left, [&] { return PendingList(rank, rank.freed_requests).text(); });
}

}  // namespace

void calls::open_port(Rank& rank, Info*, char* port_name) {
  store_string(open_new_port(rank), port_name, MPI_MAX_PORT_NAME);
}

void calls::close_port(Rank& rank, std::string_view port_name) { close_own_port(rank, port_name); }

void calls::comm_accept(Rank& rank, const char* port_name, MPI_Info info, int root,
                        Communicator& comm, MPI_Comm& newcomm) {
  newcomm = MPI_COMM_NULL;
  newcomm = make_connection(rank, comm, root, [&] {
    check_port_arguments(rank, port_name, info);
    return admit_client(rank, port_name, comm.group, fmt::format("for a client at {}", port_name));
  });
}

void calls::comm_connect(Rank& rank, const char* port_name, MPI_Info info, int root,
                         Communicator& comm, MPI_Comm& newcomm) {
  newcomm = MPI_COMM_NULL;
  newcomm = make_connection(rank, comm, root, [&] {
    check_port_arguments(rank, port_name, info);
    return visit_server(rank, port_name, comm.group, timeout_of_connecting(rank, info));
  });
}

void calls::comm_disconnect(Rank& rank, MPI_Comm& comm) {
  Communicator& ending = find_comm(rank, comm, "comm");
  if (comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF) {
    throw MpiError{MPI_ERR_COMM, "comm is predefined, and cannot be disconnected"};
  }

  const Ref<Communicator> kept(ending);
  strip_object(rank, comm);  // First, since delete functions may still talk to the other side.
  finish_freed_transfers(rank, ending);
  take_leave(rank, ending);
  comm_free(rank, comm);
}

void calls::publish_name(Rank& rank, std::string_view service_name, Info*,
                         std::string_view port_name) {
  if (port_name.size() >= MPI_MAX_PORT_NAME) {
    throw MpiError{MPI_ERR_PORT, "port_name is longer than MPI_MAX_PORT_NAME allows"};
  }
  if (rank.job().publish(directory_name_of_service(service_name), std::string(port_name))) return;
  reject_service(MPI_ERR_SERVICE, service_name, "which is already published");
}

void calls::unpublish_name(Rank& rank, std::string_view service_name, Info*,
                           std::string_view port_name) {
  const std::string name = directory_name_of_service(service_name);
  if (rank.job().look_up(name) == port_name && rank.job().unpublish(name)) return;
  reject_service(MPI_ERR_SERVICE, service_name, "which is not published with this port_name");
}

void calls::lookup_name(Rank& rank, std::string_view service_name, Info*, char* port_name) {
  const auto port = rank.job().look_up(directory_name_of_service(service_name));
  if (!port) reject_service(MPI_ERR_NAME, service_name, "which no rank of this job has published");
  store_string(*port, port_name, MPI_MAX_PORT_NAME);
}

}  // namespace mpisim
