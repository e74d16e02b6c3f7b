// A rank's process is tied to the core that its job takes turns on. Its threads and children must
// not inherit that, nor should it show when the program counts its cores.
#include <pthread.h>
#include <sched.h>
#include <spawn.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/attachment.hpp"
#include "runtime/libc/started_program.hpp"
#include "support/libc_function.hpp"

using namespace mpisim;

#pragma GCC visibility push(default)
extern "C" {

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*),
                   void* argument) noexcept {
  static auto* const real = next_function<decltype(pthread_create)>("pthread_create");
  use_all_cores_for_good();
  return real(thread, attributes, body, argument);
}

int sched_getaffinity(pid_t process, size_t size, cpu_set_t* cores) noexcept {
  static auto* const real = next_function<decltype(sched_getaffinity)>("sched_getaffinity");
  use_all_cores_this_turn();
  return real(process, size, cores);
}

int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t* cores) noexcept {
  static auto* const real =
      next_function<decltype(pthread_getaffinity_np)>("pthread_getaffinity_np");
  use_all_cores_this_turn();
  return real(thread, size, cores);
}

int system(const char* command) {
  static auto* const real = next_function<decltype(system)>("system");
  use_all_cores_this_turn();
  return real(command);
}

FILE* popen(const char* command, const char* mode) {
  static auto* const real = next_function<FILE*(const char*, const char*)>("popen");
  use_all_cores_this_turn();
  return real(command, mode);
}

int posix_spawn(pid_t* child, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, char* const argv[], char* const variables[]) {
  static auto* const real = next_function<decltype(posix_spawn)>("posix_spawn");
  use_all_cores_this_turn();
  const StartedProgram program(path, StartedProgram::Lookup::as_given, variables);
  return real(child, path, actions, attributes, argv, program.variables());
}

int posix_spawnp(pid_t* child, const char* name, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, char* const argv[], char* const variables[]) {
  static auto* const real = next_function<decltype(posix_spawnp)>("posix_spawnp");
  use_all_cores_this_turn();
  const StartedProgram program(name, StartedProgram::Lookup::on_path, variables);
  return real(child, name, actions, attributes, argv, program.variables());
}

}  // extern "C"
#pragma GCC visibility pop
