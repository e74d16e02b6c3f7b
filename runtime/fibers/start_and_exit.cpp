// Takes over the start and the end of a program, so that they happen once for each rank.
#include <cxxabi.h>
#include <pthread.h>

#include <cstdlib>

#include "mpi_frontend/world/entry.hpp"
#include "runtime/attachment.hpp"
#include "runtime/fibers/running_host.hpp"
#include "simulator/system/crash_handler.hpp"
#include "simulator/system/environment.hpp"
#include "support/libc_function.hpp"

using namespace mpisim;

namespace {

FiberHost* fiber_host = nullptr;

}  // namespace

FiberHost* mpisim::host_of_running_rank() {
  return fiber_host != nullptr && fiber_host->is_in_rank() ? fiber_host : nullptr;
}

#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier): these are libc's names
extern "C" {

/// Every executable's entry point calls this, once its libraries are ready. Later arguments name
/// its constructors and destructors, which the host finds by itself.
int __libc_start_main(int (*main)(int, char**, char**), int argc, char** argv) {
  Environment::forget_preload();
  JobBoard::serve(JobBoard::Server::fiber_host,
                  [&](const JobDescription& job, const JobBoard& board) {
                    fiber_host = new FiberHost(
                        job, board.live(),
                        {main, argc, argv, current_rank, current_attachment, explain_current_poll});
                    on_crash([](const Crash& crash) { fiber_host->note_crash(crash); });
                    pthread_atfork(nullptr, nullptr, [] {
                      fiber_host->note_fork();
                      current_attachment = nullptr;
                    });
                    return fiber_host->run_job();
                  });
}

int __cxa_atexit(void (*handler)(void*), void* argument, void* module) noexcept {
  FiberHost* host = host_of_running_rank();
  if (host != nullptr && host->add_exit_handler(handler, argument, module)) return 0;
  return next_function<decltype(__cxa_atexit)>("__cxa_atexit")(handler, argument, module);
}

void exit(int status) noexcept {
  if (FiberHost* host = host_of_running_rank()) host->exit_rank(status, true);
  next_function<void(int)>("exit")(status);
  __builtin_unreachable();
}

void _exit(int status) {
  if (FiberHost* host = host_of_running_rank()) host->exit_rank(status, false);
  next_function<void(int)>("_exit")(status);
  __builtin_unreachable();
}

void _Exit(int status) noexcept { _exit(status); }

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
#pragma GCC visibility pop
