#pragma once

#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

class Window;

Window& find_win(Rank& rank, MPI_Win handle, const char* argument);
/// MPI_COMM_WORLD if the handle is bad.
ErrorSite& error_site_of_win(Rank& rank, MPI_Win handle);

/// Gives the window its handle. From now on, until it is removed, it gets its packets.
void add_window(Rank& rank, const Ref<Window>& window);
void remove_window(Rank& rank, Window& window);

}  // namespace mpisim
