// What one rank does to a standard stream must not reach the others.
#undef _FORTIFY_SOURCE
#include <unistd.h>

#include <cstdio>

#include "runtime/fibers/running_host.hpp"
#include "support/libc_function.hpp"

using namespace mpisim;

namespace {

bool is_shared_stream(const FILE* stream) {
  return host_of_running_rank() != nullptr &&
         (stream == stdin || stream == stdout || stream == stderr);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int setvbuf(FILE* stream, char* buffer, int mode, size_t size) noexcept {
  static auto* const real = next_function<decltype(setvbuf)>("setvbuf");
  // A rank's own buffer would be swapped away, and more buffering would hold back other ranks.
  if (!is_shared_stream(stream)) return real(stream, buffer, mode, size);
  return mode == _IONBF ? real(stream, nullptr, mode, 0) : 0;
}

void setbuffer(FILE* stream, char* buffer, size_t size) noexcept {
  setvbuf(stream, buffer, buffer == nullptr ? _IONBF : _IOFBF, size);
}

void setbuf(FILE* stream, char* buffer) noexcept { setbuffer(stream, buffer, BUFSIZ); }

int fclose(FILE* stream) {
  static auto* const real = next_function<decltype(fclose)>("fclose");
  return is_shared_stream(stream) ? std::fflush(stream) : real(stream);
}

int close(int file) {
  static auto* const real = next_function<decltype(close)>("close");
  return file >= 0 && file <= STDERR_FILENO && host_of_running_rank() != nullptr ? 0 : real(file);
}

ssize_t read(int file, void* buffer, size_t size) {
  static auto* const real = next_function<decltype(read)>("read");
  const FiberHost* host = file == STDIN_FILENO ? host_of_running_rank() : nullptr;
  return host != nullptr && host->running_rank() != 0 ? 0 : real(file, buffer, size);
}

}  // extern "C"
#pragma GCC visibility pop
