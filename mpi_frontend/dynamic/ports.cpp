#include "mpi_frontend/dynamic/ports.hpp"

#include <fmt/core.h>

#include <list>
#include <map>
#include <sstream>
#include <thread>

#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

// An open port is in the job's directory, with its owner and its number. The job's counter of that
// number counts the knocks and withdrawals that have set out, so that the owner can take every one
// before it closes the port and perhaps exits.

namespace mpisim {
namespace {

/// Added to a port's counter, which no number of clients makes positive again.
constexpr std::int64_t port_is_closed = -(std::int64_t{1} << 62);

std::string directory_name_of_port(std::string_view name) { return fmt::format("port {}", name); }

[[noreturn]] void reject_port(std::string_view name, const char* problem) {
  throw MpiError{MPI_ERR_PORT, fmt::format("port_name is '{}', {}", name, problem)};
}

struct Port {
  std::string name;
  std::list<Introduction> clients;
  std::int64_t greetings = 0;
};

struct Ports : RankPart {
  bool on_packet(Rank& rank, const Arrival& packet) override {
    const std::optional<Greeting> greeting = greeting_of(packet);
    if (!greeting || greeting == Greeting::farewell) return false;
    const Introduction other{packet.envelope.context, packet.from, group_in(packet),
                             packet.envelope.tag};
    if (greeting == Greeting::welcome || greeting == Greeting::refusal) {
      answers[other.visit] = other;
      return true;
    }
    Port& port = by_number.at(other.context);
    ++port.greetings;
    const auto is_same_visit = [&](const Introduction& client) {
      return client.root == other.root && client.visit == other.visit;
    };
    if (greeting == Greeting::knock) {
      port.clients.push_back(other);
    } else if (port.clients.remove_if(is_same_visit) > 0) {
      send_greeting(rank, other.root, Greeting::refusal, other.context, {}, other.visit);
    }
    return true;
  }

  void finalize(Rank& rank) override {
    while (!by_number.empty()) close(rank, by_number.begin()->first);
  }

  ContextId number_of(std::string_view name) const {
    for (const auto& [number, port] : by_number) {
      if (port.name == name) return number;
    }
    reject_port(name, "which this rank has not opened, or has closed");
  }

  void close(Rank& rank, ContextId number) {
    const Port& port = by_number.at(number);
    rank.job().unpublish(directory_name_of_port(port.name));
    const std::int64_t set_out = rank.job().fetch_and_add(number, port_is_closed);
    wait_until(
        rank, [&] { return port.greetings == set_out; },
        [&] { return "for a client that is on its way to " + port.name; });
    for (const Introduction& client : port.clients) {
      send_greeting(rank, client.root, Greeting::refusal, number, {}, client.visit);
    }
    by_number.erase(number);
  }

  std::map<ContextId, Port> by_number;
  int opened = 0;
  int visits = 0;
  std::map<int, Introduction> answers;  ///< To this rank's visits. A refusal has no group.
};

/// A transport has no timed wait, so this naps between tests, for a hundredth of the time waited.
bool is_answered_within(Rank& rank, int visit, Time timeout) {
  const auto& answers = rank.part<Ports>().answers;
  const Time start = rank.clock().now();
  while (!test_once(rank, [&] { return answers.contains(visit); })) {
    const Time waited = rank.clock().now() - start;
    if (waited >= timeout) return false;
    const ProgramsTurn other_threads_may_call;
    std::this_thread::sleep_for(waited / 100);
  }
  return true;
}

}  // namespace

std::string open_new_port(Rank& rank) {
  auto& ports = rank.part<Ports>();
  const ContextId number = rank.new_context();
  std::string name = fmt::format("mpisim-port-{}-{}", rank.id(), ports.opened++);
  ports.by_number[number].name = name;
  rank.job().publish(directory_name_of_port(name), fmt::format("{} {}", rank.id(), number));
  return name;
}

void close_own_port(Rank& rank, std::string_view name) {
  auto& ports = rank.part<Ports>();
  ports.close(rank, ports.number_of(name));
}

Introduction admit_client(Rank& rank, std::string_view port, const Group& own,
                          const std::string& awaited) {
  auto& ports = rank.part<Ports>();
  std::list<Introduction>& clients = ports.by_number.at(ports.number_of(port)).clients;
  wait_until(
      rank, [&] { return !clients.empty(); }, [&] { return awaited; });
  Introduction client = std::move(clients.front());
  clients.pop_front();
  client.context = rank.new_context();
  send_greeting(rank, client.root, Greeting::welcome, client.context, own, client.visit);
  return client;
}

Introduction visit_server(Rank& rank, std::string_view port, const Group& own,
                          std::optional<Time> timeout) {
  const std::optional<std::string> address = rank.job().look_up(directory_name_of_port(port));
  if (!address) reject_port(port, "but no port of that name is open in this job");
  RankId owner = 0;
  ContextId number = 0;
  std::istringstream(*address) >> owner >> number;
  if (own.contains(owner)) reject_port(port, "whose owner is among those who connect to it");
  if (rank.job().fetch_and_add(number, 1) < 0) reject_port(port, "which has just been closed");

  auto& ports = rank.part<Ports>();
  const int visit = ports.visits++;
  send_greeting(rank, owner, Greeting::knock, number, own, visit);
  const bool is_late = timeout && !is_answered_within(rank, visit, *timeout);
  if (is_late && rank.job().fetch_and_add(number, 1) >= 0) {
    send_greeting(rank, owner, Greeting::withdrawal, number, {}, visit);
  }
  wait_until(
      rank, [&] { return ports.answers.contains(visit); },
      [&] { return fmt::format("for the owner of {} to call MPI_Comm_accept", port); });
  Introduction server = std::move(ports.answers.extract(visit).mapped());
  if (server.group.size() > 0) return server;
  reject_port(port, is_late ? "whose owner did not accept this client before the timeout"
                            : "which was closed before it took this client");
}

}  // namespace mpisim
