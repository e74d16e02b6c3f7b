// glibc's allocator works in the child of fork and of vfork, where these functions are called.
#include "runtime/libc/started_program.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "runtime/late_loading.hpp"
#include "runtime/libc/next.hpp"
#include "simulator/board/job_variable.hpp"
#include "simulator/system/environment.hpp"
#include "simulator/system/object_file.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

/// Null in the host of fibers, whose children are never ranks. Exit handlers may still need it.
const Environment* const variables_at_start =
    std::getenv(job_variable) == nullptr ? new Environment : nullptr;

std::string file_to_start(const std::string& name, StartedProgram::Lookup lookup) {
  if (lookup == StartedProgram::Lookup::as_given || name.find('/') != std::string::npos)
    return name;
  const char* folders = std::getenv("PATH");
  for (const std::string& folder :
       split_at_colons(folders != nullptr ? folders : "/bin:/usr/bin")) {
    const std::filesystem::path path = std::filesystem::path(folder) / name;
    if (access(path.c_str(), X_OK) == 0) return path;
  }
  return "";
}

void refuse_built_in_mpi(const std::string& path) {
  const ObjectFile program(path);
  const auto is_mpi = [](const std::string& library) { return library.starts_with("libmpi"); };
  if (std::ranges::any_of(program.needed_libraries(), is_mpi)) return;
  if (!program.holds_mpi_library()) return;
  dprintf(STDERR_FILENO,
          "mpisim: %s: its MPI library is statically linked into it. Rebuild it with `mpisim cc` "
          "(or cxx, fort), or dynamically against MPICH.\n",
          path.c_str());
  _exit(InputError::exit_status);
}

}  // namespace

StartedProgram::StartedProgram(const char* name, Lookup lookup, char* const* variables)
    : given_(variables) {
  if (variables_at_start == nullptr || !variables_at_start->is_preloaded()) return;
  Environment environment(variables);
  if (has_joined_job()) {
    if (!environment.is_preloaded_like(*variables_at_start)) return;
    environment.leave_job(*variables_at_start);
  } else {
    // Otherwise the wrapper has run another mpisim, which is starting a job of its own.
    if (environment.is_preloaded() && !environment.is_preloaded_like(*variables_at_start)) return;
    const std::string path = file_to_start(name, lookup);
    refuse_built_in_mpi(path);
    environment.renew_preload(*variables_at_start);
    environment.preload_compiler_libraries(path);
  }
  entries_ = environment.entries();
  pointers_.reserve(entries_.size() + 1);
  for (std::string& entry : entries_) pointers_.push_back(entry.data());
  pointers_.push_back(nullptr);
}

}  // namespace mpisim

using namespace mpisim;

using Exec = int(const char*, char* const*, char* const*);

#pragma GCC visibility push(default)
extern "C" {

int execve(const char* path, char* const argv[], char* const variables[]) noexcept {
  static constexpr Next<Exec, "execve"> real;
  const StartedProgram program(path, StartedProgram::Lookup::as_given, variables);
  return real(path, argv, program.variables());
}

int execvpe(const char* name, char* const argv[], char* const variables[]) noexcept {
  static constexpr Next<Exec, "execvpe"> real;
  const StartedProgram program(name, StartedProgram::Lookup::on_path, variables);
  return real(name, argv, program.variables());
}

int execv(const char* path, char* const argv[]) noexcept { return execve(path, argv, environ); }

int execvp(const char* name, char* const argv[]) noexcept { return execvpe(name, argv, environ); }

}  // extern "C"
#pragma GCC visibility pop
