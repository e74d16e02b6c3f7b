// A rank that waits for a connection, as before MPI_Comm_join, must let the other end run.
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "runtime/attachment.hpp"
#include "runtime/libc/next.hpp"

namespace {

void let_others_run_until_ready(int socket) {
  if (!mpisim::is_simulated_thread() || (fcntl(socket, F_GETFL) & O_NONBLOCK) != 0) return;
  if (gettid() != getpid()) return;  // Another thread may be a server that nobody ever calls.
  pollfd wanted{socket, POLLIN, 0};
  while (poll(&wanted, 1, 0) == 0) mpisim::simulated_sleep(std::chrono::microseconds(100));
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int accept4(int socket, sockaddr* address, socklen_t* size, int flags) {
  static auto* const real = mpisim::next_function<decltype(accept4)>("accept4");
  let_others_run_until_ready(socket);
  return real(socket, address, size, flags);
}

int accept(int socket, sockaddr* address, socklen_t* size) {
  return accept4(socket, address, size, 0);
}

}  // extern "C"
#pragma GCC visibility pop
