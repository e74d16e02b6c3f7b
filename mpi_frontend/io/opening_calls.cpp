// Opening, closing and deleting files.

#include <fcntl.h>
#include <fmt/core.h>

#include <bit>
#include <charconv>

#include "calls/files.hpp"
#include "mpi_frontend/communicators/agreement.hpp"
#include "mpi_frontend/info/info.hpp"
#include "mpi_frontend/io/consensus.hpp"
#include "mpi_frontend/io/file.hpp"
#include "mpi_frontend/io/file_handles.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

void check_access_mode(int mode) {
  constexpr int directions = MPI_MODE_RDONLY | MPI_MODE_WRONLY | MPI_MODE_RDWR;
  constexpr int creation = MPI_MODE_CREATE | MPI_MODE_EXCL;
  constexpr int others =
      MPI_MODE_DELETE_ON_CLOSE | MPI_MODE_UNIQUE_OPEN | MPI_MODE_APPEND | MPI_MODE_SEQUENTIAL;
  const auto has = [&](int flags) { return (mode & flags) != 0; };
  const auto reject = [&](const char* rule) { reject_value(MPI_ERR_AMODE, "amode", mode, rule); };
  if (has(~(directions | creation | others))) reject("has bits that are no mode of a file");
  if (!std::has_single_bit(static_cast<unsigned>(mode & directions))) {
    reject("must have exactly one of MPI_MODE_RDONLY, MPI_MODE_WRONLY and MPI_MODE_RDWR");
  }
  if (has(MPI_MODE_RDONLY) && has(creation)) {
    reject("MPI_MODE_RDONLY rules out MPI_MODE_CREATE and MPI_MODE_EXCL");
  }
  if (has(MPI_MODE_RDWR) && has(MPI_MODE_SEQUENTIAL)) {
    reject("MPI_MODE_RDWR rules out MPI_MODE_SEQUENTIAL");
  }
}

mode_t permissions_for_new_file(const Info* hints) {
  const std::string* text = hints != nullptr ? hints->find("file_perm") : nullptr;
  if (text == nullptr) return 0666;
  mode_t permissions = 0;
  const char* end = text->data() + text->size();
  const auto parsed = std::from_chars(text->data(), end, permissions, 8);
  if (parsed.ec == std::errc() && parsed.ptr == end && permissions <= 0777) return permissions;
  throw MpiError{MPI_ERR_INFO_VALUE,
                 fmt::format("file_perm is '{}', but must be octal, such as 0644", *text)};
}

void open_on_disk(Rank& rank, File& file, int flags, mode_t permissions) {
  if (file.has_mode(MPI_MODE_WRONLY)) flags |= O_WRONLY;
  if (file.has_mode(MPI_MODE_RDWR)) flags |= O_RDWR;
  visit_storage(rank, file.disk);
  file.disk.open(flags, permissions);
  if (!file.has_mode(MPI_MODE_APPEND)) return;
  file.own_pointer = file.disk.size();
  if (file.is_leader()) file.place_shared_pointer(rank, file.own_pointer);
}

void delete_on_close(Rank& rank, File& file) {
  try {
    succeed_together(rank, *file.comm, [&] {
      if (!file.is_leader()) return;
      visit_storage(rank, file.disk);
      // Ranks that opened one file apart from each other all try this.
      if (file.disk.exists()) file.disk.remove();
    });
  } catch (MpiError& error) {
    error.site = file;
    throw;
  }
}

}  // namespace

void calls::file_open(Rank& rank, Communicator& comm, std::string_view filename, int amode,
                      Info* info, MPI_File& fh) {
  fh = MPI_FILE_NULL;
  const Ref<Communicator> ranks = private_copy_of(rank, comm);
  check_same(rank, *ranks, amode, "amode");
  check_access_mode(amode);
  Ref<File> file;
  succeed_together(rank, *ranks, [&] {
    file = make_ref<File>(ranks, DiskFile(filename), amode);
    if (!file->is_leader() || !file->has_mode(MPI_MODE_CREATE)) return;
    const int flags = file->has_mode(MPI_MODE_EXCL) ? O_CREAT | O_EXCL : O_CREAT;
    open_on_disk(rank, *file, flags, permissions_for_new_file(info));
  });
  succeed_together(rank, *ranks, [&] {
    if (!file->disk.is_open()) open_on_disk(rank, *file, 0, 0);
  });
  fh = add_file(rank, *file);
}

void calls::file_close(Rank& rank, MPI_File& fh) {
  const Ref<File> file = find_file(rank, fh, "fh");
  succeed_together(rank, *file->comm, [&] { file->check_no_split_access(); });
  remove_file(rank, *file);
  fh = MPI_FILE_NULL;
  if (file->has_mode(MPI_MODE_DELETE_ON_CLOSE)) delete_on_close(rank, *file);
}

void calls::file_delete(Rank& rank, std::string_view filename, Info*) {
  const DiskFile disk(filename);
  visit_storage(rank, disk);
  disk.remove();
}

}  // namespace mpisim
