#pragma once

#include <cstdint>

#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

class File;

/// MPI_File is a pointer type, but holds the same integer as a Fortran handle and is never
/// followed.
inline MPI_File file_of_handle(int handle) {
  return reinterpret_cast<MPI_File>(static_cast<std::intptr_t>(handle));
}
inline int handle_of_file(MPI_File file) {
  return static_cast<int>(reinterpret_cast<std::intptr_t>(file));
}

File& find_file(Rank& rank, MPI_File handle, const char* argument);
/// That of MPI_FILE_NULL if the handle is bad.
ErrorSite& error_site_of_file(Rank& rank, MPI_File handle);

/// Gives a new file its handle, and the error handler of MPI_FILE_NULL.
MPI_File add_file(Rank& rank, File& file);
void remove_file(Rank& rank, const File& file);

}  // namespace mpisim
