#pragma once

#include <string>
#include <string_view>

#include "mpi_frontend/dynamic/connections.hpp"

// Where the roots of two groups meet. A bad name throws MPI_ERR_PORT.

namespace mpisim {

/// Gives the port's name, which any rank of the job can use.
std::string open_new_port(Rank& rank);
/// Turns away the clients that still wait.
void close_own_port(Rank& rank, std::string_view name);

/// Takes the client that has waited longest. `awaited` ends a deadlock's message, as in "for a
/// client".
Introduction admit_client(Rank& rank, std::string_view port, const Group& own,
                          const std::string& awaited);
/// After `timeout` the client withdraws, which the port's owner grants when it next takes arrivals.
Introduction visit_server(Rank& rank, std::string_view port, const Group& own,
                          std::optional<Time> timeout = {});

}  // namespace mpisim
