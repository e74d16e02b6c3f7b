// Views, and the file pointers that move through them.

#include <fmt/core.h>

#include <array>

#include "calls/files.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/datatypes/handles.hpp"
#include "mpi_frontend/io/consensus.hpp"
#include "mpi_frontend/io/file.hpp"
#include "mpi_frontend/io/stored_types.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

MPI_Offset displacement_of_new_view(Rank& rank, const File& file, MPI_Offset given) {
  if (file.has_mode(MPI_MODE_SEQUENTIAL) != (given == MPI_DISPLACEMENT_CURRENT)) {
    throw MpiError{MPI_ERR_ARG,
                   "disp must be MPI_DISPLACEMENT_CURRENT if, and only if, the file was opened "
                   "with MPI_MODE_SEQUENTIAL"};
  }
  if (given != MPI_DISPLACEMENT_CURRENT) return given;
  return file.view.byte_in_file(file.advance_shared_pointer(rank, 0));
}

/// Collective. A rank with nothing to do may have an empty etype, whatever the others have.
void check_views_agree(Rank& rank, Communicator& comm, const View& view) {
  const View::Definition& definition = view.definition();
  const auto name = static_cast<std::int64_t>(std::hash<std::string>()(definition.datarep));
  const DatatypeRef etype = stored_type(*definition.etype, view.representation());
  // The least complement gives the greatest value.
  std::array<std::int64_t, 4> least{name, ~name, etype->extent(), ~etype->extent()};
  if (etype->size() == 0) least[2] = least[3] = INT64_MAX;
  allreduce(rank, comm, least.data(), least.size(), MPI_INT64_T, MPI_MIN);
  if (least[0] != ~least[1]) {
    throw MpiError{MPI_ERR_NOT_SAME,
                   fmt::format(R"(datarep must be the same on all ranks, but not all have "{}")",
                               definition.datarep)};
  }
  if (least[2] >= ~least[3]) return;
  throw MpiError{
      MPI_ERR_NOT_SAME,
      fmt::format("the extent of etype must be the same on all ranks, but ranges from {} to {}",
                  least[2], ~least[3])};
}

MPI_Offset seek_target(Rank& rank, File& file, MPI_Offset current, MPI_Offset offset, int whence) {
  file.check_random_access();
  MPI_Offset origin = 0;
  if (whence == MPI_SEEK_CUR) {
    origin = current;
  } else if (whence == MPI_SEEK_END) {
    visit_storage(rank, file.disk);
    origin = file.view.end_of(file.disk.size());
  } else if (whence != MPI_SEEK_SET) {
    reject_value(MPI_ERR_ARG, "whence", whence,
                 "must be MPI_SEEK_SET, MPI_SEEK_CUR or MPI_SEEK_END");
  }
  if (offset < -origin) reject_value(MPI_ERR_ARG, "offset", offset, "the view starts after that");
  if (offset > 0) file.view.check_reach(offset, origin);
  return origin + offset;
}

}  // namespace

void calls::file_set_view(Rank& rank, File& fh, MPI_Offset disp, MPI_Datatype etype,
                          MPI_Datatype filetype, std::string_view datarep, Info*) {
  // The shared pointer must have come to rest before it is read.
  if (fh.has_mode(MPI_MODE_SEQUENTIAL)) mpisim::barrier(rank, *fh.comm);
  View view;
  succeed_together(rank, *fh.comm, [&] {
    fh.check_no_split_access();
    View::Definition definition{.datarep = std::string(datarep)};
    definition.etype = find_committed_datatype(rank, etype, "etype");
    definition.filetype = find_committed_datatype(rank, filetype, "filetype");
    definition.displacement = displacement_of_new_view(rank, fh, disp);
    view = View(rank, std::move(definition), !fh.has_mode(MPI_MODE_RDONLY));
  });
  check_views_agree(rank, *fh.comm, view);
  fh.view = std::move(view);
  fh.own_pointer = 0;
  if (fh.is_leader()) fh.place_shared_pointer(rank, 0);
  mpisim::barrier(rank, *fh.comm);
}

void calls::file_get_view(Rank& rank, File& fh, MPI_Offset& disp, MPI_Datatype& etype,
                          MPI_Datatype& filetype, char* datarep) {
  const View::Definition& definition = fh.view.definition();
  disp = definition.displacement;
  etype = handle_for(rank, definition.etype);
  filetype = handle_for(rank, definition.filetype);
  store_string(definition.datarep, datarep, MPI_MAX_DATAREP_STRING);
}

void calls::file_get_type_extent(Rank&, File& fh, const Datatype& datatype, MPI_Aint& extent) {
  extent = stored_type(datatype, fh.view.representation())->extent();
}

void calls::file_get_byte_offset(Rank&, File& fh, MPI_Offset offset, MPI_Offset& disp) {
  fh.view.check_reach(offset);
  disp = fh.view.byte_in_file(offset);
}

void calls::file_seek(Rank& rank, File& fh, MPI_Offset offset, int whence) {
  fh.own_pointer = seek_target(rank, fh, fh.own_pointer, offset, whence);
}

void calls::file_get_position(Rank&, File& fh, MPI_Offset& offset) {
  fh.check_random_access();
  offset = fh.own_pointer;
}

void calls::file_seek_shared(Rank& rank, File& fh, MPI_Offset offset, int whence) {
  check_same(rank, *fh.comm, offset, "offset");
  check_same(rank, *fh.comm, whence, "whence");
  succeed_together(rank, *fh.comm, [&] {
    if (!fh.is_leader()) return;
    const MPI_Offset current = fh.advance_shared_pointer(rank, 0);
    fh.place_shared_pointer(rank, seek_target(rank, fh, current, offset, whence));
  });
}

void calls::file_get_position_shared(Rank& rank, File& fh, MPI_Offset& offset) {
  offset = fh.advance_shared_pointer(rank, 0);
}

}  // namespace mpisim
