// What one rank does to a stream must not reach the others.
#undef _FORTIFY_SOURCE
#include <unistd.h>

#include <cstdio>

#include "runtime/fibers/running_host.hpp"
#include "support/libc_function.hpp"

using namespace mpisim;

namespace {

/// A rank's files are flushed when it exits, as a process's are.
FILE* adopt(FILE* stream) {
  FiberHost* host = host_of_running_rank();
  if (host != nullptr && stream != nullptr) host->libc_state().open_streams.insert(stream);
  return stream;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

FILE* fopen(const char* path, const char* mode) {
  static auto* const real = next_function<FILE*(const char*, const char*)>("fopen");
  return adopt(real(path, mode));
}

FILE* fopen64(const char* path, const char* mode) { return fopen(path, mode); }

FILE* fdopen(int file, const char* mode) noexcept {
  static auto* const real = next_function<FILE*(int, const char*)>("fdopen");
  return adopt(real(file, mode));
}

int fclose(FILE* stream) {
  static auto* const real = next_function<decltype(fclose)>("fclose");
  FiberHost* host = host_of_running_rank();
  if (host == nullptr) return real(stream);
  if (host->streams().is_shared(stream)) return host->streams().close_for_running_rank(stream);
  host->libc_state().open_streams.erase(stream);
  return real(stream);
}

int setvbuf(FILE* stream, char* buffer, int mode, size_t size) noexcept {
  static auto* const real = next_function<decltype(setvbuf)>("setvbuf");
  FiberHost* host = host_of_running_rank();
  if (host == nullptr) return real(stream, buffer, mode, size);
  // More buffering would hold back other ranks, and a rank's own buffer may be swapped away.
  if (host->streams().is_shared(stream) && mode != _IONBF) return 0;
  return real(stream, nullptr, mode, size);
}

void setbuffer(FILE* stream, char* buffer, size_t size) noexcept {
  setvbuf(stream, buffer, buffer == nullptr ? _IONBF : _IOFBF, size);
}

void setbuf(FILE* stream, char* buffer) noexcept { setbuffer(stream, buffer, BUFSIZ); }

int close(int file) {
  static auto* const real = next_function<decltype(close)>("close");
  FiberHost* host = file >= 0 && file <= STDERR_FILENO ? host_of_running_rank() : nullptr;
  if (host != nullptr) host->give_up("it closes a standard descriptor, which all fibers share");
  return real(file);
}

ssize_t read(int file, void* buffer, size_t size) {
  static auto* const real = next_function<decltype(read)>("read");
  const FiberHost* host = file == STDIN_FILENO ? host_of_running_rank() : nullptr;
  return host != nullptr && host->running_rank() != 0 ? 0 : real(file, buffer, size);
}

// NOLINTBEGIN(bugprone-reserved-identifier): libgfortran's names, around each write statement
void _gfortran_st_write(void* statement) {
  static auto* const real = next_function<void(void*)>("_gfortran_st_write");
  if (FiberHost* host = host_of_running_rank()) ++host->open_write_statements;
  real(statement);
}

void _gfortran_st_write_done(void* statement) {
  static auto* const real = next_function<void(void*)>("_gfortran_st_write_done");
  real(statement);
  if (FiberHost* host = host_of_running_rank()) --host->open_write_statements;
}
// NOLINTEND(bugprone-reserved-identifier)

}  // extern "C"
#pragma GCC visibility pop
