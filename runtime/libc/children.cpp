// A rank's process is tied to the core that its job takes turns on. Its children must not inherit
// that.
#include <spawn.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/attachment.hpp"
#include "runtime/libc/next.hpp"
#include "runtime/libc/started_program.hpp"

using namespace mpisim;

using Spawn = int(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*,
                  char* const*, char* const*);

#pragma GCC visibility push(default)
extern "C" {

int system(const char* command) {
  static constexpr Next<int(const char*), "system"> real;
  use_all_cores_this_turn();
  return real(command);
}

FILE* popen(const char* command, const char* mode) {
  static constexpr Next<FILE*(const char*, const char*), "popen"> real;
  use_all_cores_this_turn();
  return real(command, mode);
}

int posix_spawn(pid_t* child, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, char* const argv[], char* const variables[]) {
  static constexpr Next<Spawn, "posix_spawn"> real;
  use_all_cores_this_turn();
  const StartedProgram program(path, StartedProgram::Lookup::as_given, variables);
  return real(child, path, actions, attributes, argv, program.variables());
}

int posix_spawnp(pid_t* child, const char* name, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, char* const argv[], char* const variables[]) {
  static constexpr Next<Spawn, "posix_spawnp"> real;
  use_all_cores_this_turn();
  const StartedProgram program(name, StartedProgram::Lookup::on_path, variables);
  return real(child, name, actions, attributes, argv, program.variables());
}

}  // extern "C"
#pragma GCC visibility pop
