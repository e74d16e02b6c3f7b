// The size, hints and consistency of an open file.

#include "calls/files.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/info/info.hpp"
#include "mpi_frontend/io/consensus.hpp"
#include "mpi_frontend/io/file.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

void change_file_size(Rank& rank, File& file, MPI_Offset size,
                      void (DiskFile::*change)(MPI_Offset)) {
  check_same(rank, *file.comm, size, "size");
  check_nonnegative(size, "size");
  file.check_allows(Direction::write);
  file.check_random_access();
  succeed_together(rank, *file.comm, [&] {
    if (!file.is_leader()) return;
    visit_storage(rank, file.disk);
    (file.disk.*change)(size);
  });
}

}  // namespace

void calls::file_set_size(Rank& rank, File& fh, MPI_Offset size) {
  change_file_size(rank, fh, size, &DiskFile::resize);
}

void calls::file_preallocate(Rank& rank, File& fh, MPI_Offset size) {
  change_file_size(rank, fh, size, &DiskFile::preallocate);
}

void calls::file_get_size(Rank& rank, File& fh, MPI_Offset& size) {
  visit_storage(rank, fh.disk);
  size = fh.disk.size();
}

void calls::file_sync(Rank& rank, File& fh) {
  succeed_together(rank, *fh.comm, [&] {
    fh.check_no_split_access();
    visit_storage(rank, fh.disk);
    fh.disk.flush();
  });
}

void calls::file_get_group(Rank& rank, File& fh, MPI_Group& group) {
  group = add_group(rank, fh.comm->group);
}

void calls::file_get_amode(Rank&, File& fh, int& amode) { amode = fh.mode; }

// No hint changes what an open file does, and the standard lets a library ignore them.
void calls::file_set_info(Rank& rank, File& fh, Info*) { mpisim::barrier(rank, *fh.comm); }

void calls::file_get_info(Rank& rank, File& fh, MPI_Info& info_used) {
  Info hints;
  if (fh.disk.name().size() <= MPI_MAX_INFO_VAL) hints.set("filename", fh.disk.name());
  info_used = add_info(rank, std::move(hints));
}

void calls::file_set_atomicity(Rank& rank, File& fh, bool flag) {
  check_same(rank, *fh.comm, flag ? 1 : 0, "flag");
  fh.is_atomic = flag;
}

void calls::file_get_atomicity(Rank&, File& fh, int& flag) { flag = fh.is_atomic; }

}  // namespace mpisim
