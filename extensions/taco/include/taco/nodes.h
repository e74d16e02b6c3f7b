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

}  // namespace detail

/// Starts MPI unless the program has. Only node 0 returns; the others serve calls until node 0 has
/// left `main` and all calls have ended, and then exit.
inline void init(int& argc, char**& argv) {
  if (detail::running_node != nullptr) throw Error("taco::init has been called before");
  int has_mpi = 0;
  MPI_Initialized(&has_mpi);
  if (has_mpi == 0) MPI_Init(&argc, &argv);
  detail::running_node = new detail::Node;
  if (thisNode() != 0) {
    detail::serve_to_the_end();
    std::exit(EXIT_SUCCESS);
  }
  std::atexit([] {
    if (detail::Task::current() != nullptr) detail::running_node->end_job("a method called exit");
    detail::running_node->begin_closing();
    detail::serve_to_the_end();
  });
}

}  // namespace taco
