// libc's clocks, answered from the simulation.
#include <sys/resource.h>
#include <sys/times.h>
#include <unistd.h>

#include "runtime/libc/conversions.hpp"
#include "runtime/libc/next.hpp"

using namespace mpisim;

#pragma GCC visibility push(default)
extern "C" {

int clock_gettime(clockid_t clock, timespec* result) noexcept {
  static constexpr Next<int(clockid_t, timespec*), "clock_gettime"> real;
  const auto kind = kind_of(clock);
  const auto reading = kind ? simulated_clock(*kind) : std::nullopt;
  if (!reading) return real(clock, result);
  *result = to_timespec(*reading);
  return 0;
}

int timespec_get(timespec* result, int base) noexcept {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, result) == 0 ? base : 0;
}

int gettimeofday(timeval* result, void* zone) noexcept {
  static constexpr Next<int(timeval*, void*), "gettimeofday"> real;
  const int status = real(result, zone);
  // The header promises a result, but Linux takes a call for the zone alone.
  timeval* volatile wanted = result;
  if (wanted == nullptr) return status;
  if (const auto reading = simulated_clock(ClockKind::calendar)) *result = to_timeval(*reading);
  return status;
}

time_t time(time_t* result) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  if (result != nullptr) *result = now.tv_sec;
  return now.tv_sec;
}

clock_t clock() noexcept {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / (1'000'000'000 / CLOCKS_PER_SEC);
}

int getrusage(int who, rusage* usage) noexcept {
  static constexpr Next<int(int, rusage*), "getrusage"> real;
  const int status = real(who, usage);
  if (status != 0 || who == RUSAGE_CHILDREN) return status;
  if (const auto used =
          simulated_clock(who == RUSAGE_THREAD ? ClockKind::thread : ClockKind::processor)) {
    usage->ru_utime = to_timeval(*used);
    usage->ru_stime = {};
  }
  return status;
}

clock_t times(tms* usage) noexcept {
  static constexpr Next<clock_t(tms*), "times"> real;
  const auto tick = std::chrono::nanoseconds(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK);
  real(usage);
  const auto used = simulated_clock(ClockKind::processor);
  if (used && usage != nullptr) {
    usage->tms_utime = *used / tick;
    usage->tms_stime = 0;
  }
  // The result has no fixed origin, so the same clock serves before MPI_Init and after.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec)) / tick;
}

}  // extern "C"
#pragma GCC visibility pop
