#pragma once

#include <functional>

#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

/// The program's functions, in any language, with their extra state bound. Each gives an MPI error
/// code, and may be empty.
struct RequestCallbacks {
  std::function<int(MPI_Status&)> query;
  std::function<int()> free;
  std::function<int(bool is_complete)> cancel;
};

MPI_Request start_generalized_request(Rank& rank, RequestCallbacks callbacks);

}  // namespace mpisim
