#pragma once

#include "mpi_frontend/io/file.hpp"

// Every read and write moves its data when it starts, and completes when the storage would have.

namespace mpisim {

struct FileAccess {
  Direction direction;
  TypedBuffer data;
  Positioning positioning;
  MPI_Offset offset = 0;  ///< If it is explicit.
};

void access_alone(Rank& rank, File& file, const FileAccess& access, MPI_Status* status);
MPI_Request start_access(Rank& rank, File& file, const FileAccess& access);

/// Both halves of a collective access wait for all ranks. At the shared pointer, it is ordered.
void begin_together(Rank& rank, File& file, const FileAccess& access);
void end_together(Rank& rank, File& file, Direction direction, Positioning positioning,
                  MPI_Status* status);
void access_together(Rank& rank, File& file, const FileAccess& access, MPI_Status* status);
/// Waits for nobody. The request completes once every rank's access has.
MPI_Request start_together(Rank& rank, File& file, const FileAccess& access);

}  // namespace mpisim
