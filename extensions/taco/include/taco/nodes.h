#pragma once

#include <cstdlib>

#include "taco/detail/node.h"

namespace taco {

inline int nodes() { return detail::node().count(); }
inline int thisNode() {  // NOLINT(readability-identifier-naming): TACO's own spelling
  return detail::node().here();
}

/// Lets other calls on this node go on. A loop that waits for one of them needs it.
inline void yield() { detail::node().yield(); }

namespace detail {

inline void serve_to_the_end() {
  running_node->serve();
  running_node = nullptr;
}

/// On node 0.
inline void close_job() {
  if (Task::current() != nullptr) running_node->end_job("a method called exit or MPI_Finalize");
  running_node->begin_closing();
  serve_to_the_end();
}

/// For a program that calls MPI_Finalize itself, which first deletes MPI_COMM_SELF's attributes.
inline void close_before_mpi_does() {
  const auto close = [](MPI_Comm /*comm*/, int /*key*/, void* /*value*/, void* /*state*/) -> int {
    if (running_node != nullptr) close_job();
    return MPI_SUCCESS;
  };
  int key = MPI_KEYVAL_INVALID;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, close, &key, nullptr);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr);
  MPI_Comm_free_keyval(&key);
}

}  // namespace detail

/// Starts MPI unless the program has. Only node 0 returns; the others serve calls until node 0 has
/// left `main` or called MPI_Finalize, and all calls have ended. Then they exit.
inline void init(int& argc, char**& argv) {
  if (detail::running_node != nullptr) throw Error("taco::init has been called before");
  int has_mpi = 0;
  MPI_Initialized(&has_mpi);
  if (has_mpi == 0) MPI_Init(&argc, &argv);
  detail::running_node = new detail::Node;
  if (thisNode() != 0) {
    detail::serve_to_the_end();
    MPI_Finalize();
    std::exit(EXIT_SUCCESS);
  }
  detail::close_before_mpi_does();
  std::atexit([] {
    if (detail::running_node == nullptr) return;
    detail::close_job();
    MPI_Finalize();
  });
}

}  // namespace taco
