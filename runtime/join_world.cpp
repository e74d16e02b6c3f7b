// Joins the frontend to whatever this process runs on.
#include <pthread.h>

#include <cstdio>
#include <cstdlib>

#include "mpi_frontend/native/solo_world.hpp"
#include "mpi_frontend/world/entry.hpp"
#include "runtime/attachment.hpp"
#include "simulator/board/job_variable.hpp"
#include "simulator/hosts/process/rank/remote_gate.hpp"
#include "simulator/system/crash_handler.hpp"
#include "simulator/system/environment.hpp"
#include "simulator/system/host_clock.hpp"

namespace mpisim {
namespace {

// Nothing that is made here is ever destroyed, since exit handlers may still call MPI.

CoreTether tether;

bool is_rank_process() { return std::getenv(Turns::rank_variable) != nullptr; }

[[gnu::constructor]] void prepare_simulated_process() {
  if (!is_rank_process() && std::getenv(job_variable) == nullptr) return;
  // Whole lines, at once: they come out in the order of the ranks' turns, and survive a crash.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  if (is_rank_process()) current_attachment = new Attachment;
}

Gate& connect_to_scheduler() {
  static const auto* const turns =
      new SharedMemory(std::getenv(Turns::path_variable), sizeof(Turns));
  auto* gate = new RemoteGate(*turns, std::atoi(std::getenv(Turns::rank_variable)), tether);
  // What this rank starts is no rank.
  unsetenv(Turns::path_variable);
  unsetenv(Turns::rank_variable);
  Environment::forget_preload();
  pthread_atfork(nullptr, nullptr, [] {
    current_attachment = nullptr;
    use_all_cores();
  });
  on_crash([](const void* /*address*/) { std::fflush(nullptr); });
  return *gate;
}

/// For a program that has read the real clocks: its next readings go on from there.
ClockOrigins continue_real_clocks(Time now) {
  const auto origin = [now](clockid_t clock) {
    using namespace std::chrono;
    return ceil<microseconds>(host_clock(clock)) - floor<microseconds>(now);
  };
  return {origin(CLOCK_REALTIME), origin(CLOCK_MONOTONIC), origin(CLOCK_PROCESS_CPUTIME_ID)};
}

}  // namespace

void use_all_cores() { tether.cut(); }

World join_world() {
  if (current_attachment == nullptr) return (new SoloWorld)->world();

  Attachment& rank = *current_attachment;
  std::recursive_mutex* guard = nullptr;
  if (rank.gate == nullptr) {
    rank.gate = &connect_to_scheduler();
    guard = new std::recursive_mutex;
  }
  Gate& gate = *rank.gate;
  const RankSetup setup = gate.join();
  rank.origins = rank.saw_real_clock ? continue_real_clocks(gate.now()) : setup.origins;
  return {gate, gate, gate, rank.clock.emplace(gate, setup, guard)};
}

}  // namespace mpisim
