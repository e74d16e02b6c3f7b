// C++'s timed waits. Prints the simulated hours that they took.
#define MPICH_SKIP_MPICXX
#include <mpi.h>

#include <cassert>
#include <cstdio>
#include <future>
#include <thread>

int main(int argc, char** argv) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  MPI_Init(&argc, &argv);
  const auto start = Clock::now();
  std::promise<void> never;
  assert(never.get_future().wait_for(1h) == std::future_status::timeout);
  assert(Clock::now() >= start + 1h);

  const auto late = std::async(std::launch::async, [] { std::this_thread::sleep_for(3h); });
  assert(late.wait_until(std::chrono::system_clock::now() + 1h) == std::future_status::timeout);
  assert(Clock::now() >= start + 2h);
  assert(late.wait_for(10h) == std::future_status::ready);
  std::printf("%Lf\n", (Clock::now() - start) / 1.0h);
  return MPI_Finalize();
}
