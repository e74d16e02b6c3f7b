// A rank sees the cores that the platform gives it, numbered from 0, and none of the host's.
#include <pthread.h>
#include <sched.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <cerrno>

#include "runtime/libc/next.hpp"
#include "runtime/rank_threads.hpp"

using namespace mpisim;

namespace {

/// Gives an error number.
int fill_with_cores(size_t size, cpu_set_t* set) {
  const auto cores = static_cast<size_t>(simulated_cores());
  if (cores > 8 * size) return EINVAL;
  CPU_ZERO_S(size, set);
  for (size_t core = 0; core < cores; ++core) CPU_SET_S(core, size, set);
  return 0;
}

bool is_of_simulated_rank(pid_t thread) {
  return simulated_cores() > 0 && (thread == 0 || thread == getpid() || thread == gettid());
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int sched_getaffinity(pid_t thread, size_t size, cpu_set_t* cores) noexcept {
  static constexpr Next<int(pid_t, size_t, cpu_set_t*), "sched_getaffinity"> real;
  if (!is_of_simulated_rank(thread)) return real(thread, size, cores);
  const int error = fill_with_cores(size, cores);
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t* cores) noexcept {
  static constexpr Next<int(pthread_t, size_t, cpu_set_t*), "pthread_getaffinity_np"> real;
  return simulated_cores() > 0 ? fill_with_cores(size, cores) : real(thread, size, cores);
}

// The model shares a rank's cores evenly among its threads, wherever they ask to be.

int sched_setaffinity(pid_t thread, size_t size, const cpu_set_t* cores) noexcept {
  static constexpr Next<int(pid_t, size_t, const cpu_set_t*), "sched_setaffinity"> real;
  return is_of_simulated_rank(thread) ? 0 : real(thread, size, cores);
}

int pthread_setaffinity_np(pthread_t thread, size_t size, const cpu_set_t* cores) noexcept {
  static constexpr Next<int(pthread_t, size_t, const cpu_set_t*), "pthread_setaffinity_np"> real;
  return simulated_cores() > 0 ? 0 : real(thread, size, cores);
}

int pthread_attr_setaffinity_np(pthread_attr_t* attributes, size_t size,
                                const cpu_set_t* cores) noexcept {
  static constexpr Next<int(pthread_attr_t*, size_t, const cpu_set_t*),
                        "pthread_attr_setaffinity_np">
      real;
  return simulated_cores() > 0 ? 0 : real(attributes, size, cores);
}

/// Allocators use it to index tables that have an entry for each core.
int sched_getcpu() noexcept {
  static constexpr Next<int(), "sched_getcpu"> real;
  const int cores = simulated_cores();
  return cores > 0 ? real() % cores : real();
}

long sysconf(int name) noexcept {
  static constexpr Next<long(int), "sysconf"> real;
  const bool counts_cores = name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF;
  return counts_cores && simulated_cores() > 0 ? simulated_cores() : real(name);
}

int get_nprocs() noexcept { return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)); }
int get_nprocs_conf() noexcept { return static_cast<int>(sysconf(_SC_NPROCESSORS_CONF)); }

}  // extern "C"
#pragma GCC visibility pop
