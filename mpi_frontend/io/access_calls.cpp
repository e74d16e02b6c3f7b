// The thirty-four ways to read and write.

#include "calls/files.hpp"
#include "mpi_frontend/io/access.hpp"

namespace mpisim {

void calls::file_read_at(Rank& rank, File& fh, MPI_Offset offset, const TypedBuffer& buf,
                         MPI_Status* status) {
  access_alone(rank, fh, {Direction::read, buf, Positioning::explicit_offset, offset}, status);
}

void calls::file_iread_at(Rank& rank, File& fh, MPI_Offset offset, const TypedBuffer& buf,
                          MPI_Request& request) {
  request = start_access(rank, fh, {Direction::read, buf, Positioning::explicit_offset, offset});
}

void calls::file_read_at_all(Rank& rank, File& fh, MPI_Offset offset, const TypedBuffer& buf,
                             MPI_Status* status) {
  access_together(rank, fh, {Direction::read, buf, Positioning::explicit_offset, offset}, status);
}

void calls::file_iread_at_all(Rank& rank, File& fh, MPI_Offset offset, const TypedBuffer& buf,
                              MPI_Request& request) {
  request = start_together(rank, fh, {Direction::read, buf, Positioning::explicit_offset, offset});
}

void calls::file_read_at_all_begin(Rank& rank, File& fh, MPI_Offset offset,
                                   const TypedBuffer& buf) {
  begin_together(rank, fh, {Direction::read, buf, Positioning::explicit_offset, offset});
}

void calls::file_read_at_all_end(Rank& rank, File& fh, void*, MPI_Status* status) {
  end_together(rank, fh, Direction::read, Positioning::explicit_offset, status);
}

void calls::file_write_at(Rank& rank, File& fh, MPI_Offset offset, const TypedBuffer& buf,
                          MPI_Status* status) {
  access_alone(rank, fh, {Direction::write, buf, Positioning::explicit_offset, offset}, status);
}

void calls::file_iwrite_at(Rank& rank, File& fh, MPI_Offset offset, const TypedBuffer& buf,
                           MPI_Request& request) {
  request = start_access(rank, fh, {Direction::write, buf, Positioning::explicit_offset, offset});
}

void calls::file_write_at_all(Rank& rank, File& fh, MPI_Offset offset, const TypedBuffer& buf,
                              MPI_Status* status) {
  access_together(rank, fh, {Direction::write, buf, Positioning::explicit_offset, offset}, status);
}

void calls::file_iwrite_at_all(Rank& rank, File& fh, MPI_Offset offset, const TypedBuffer& buf,
                               MPI_Request& request) {
  request = start_together(rank, fh, {Direction::write, buf, Positioning::explicit_offset, offset});
}

void calls::file_write_at_all_begin(Rank& rank, File& fh, MPI_Offset offset,
                                    const TypedBuffer& buf) {
  begin_together(rank, fh, {Direction::write, buf, Positioning::explicit_offset, offset});
}

void calls::file_write_at_all_end(Rank& rank, File& fh, const void*, MPI_Status* status) {
  end_together(rank, fh, Direction::write, Positioning::explicit_offset, status);
}

void calls::file_read(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Status* status) {
  access_alone(rank, fh, {Direction::read, buf, Positioning::own_pointer}, status);
}

void calls::file_iread(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Request& request) {
  request = start_access(rank, fh, {Direction::read, buf, Positioning::own_pointer});
}

void calls::file_read_all(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Status* status) {
  access_together(rank, fh, {Direction::read, buf, Positioning::own_pointer}, status);
}

void calls::file_iread_all(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Request& request) {
  request = start_together(rank, fh, {Direction::read, buf, Positioning::own_pointer});
}

void calls::file_read_all_begin(Rank& rank, File& fh, const TypedBuffer& buf) {
  begin_together(rank, fh, {Direction::read, buf, Positioning::own_pointer});
}

void calls::file_read_all_end(Rank& rank, File& fh, void*, MPI_Status* status) {
  end_together(rank, fh, Direction::read, Positioning::own_pointer, status);
}

void calls::file_write(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Status* status) {
  access_alone(rank, fh, {Direction::write, buf, Positioning::own_pointer}, status);
}

void calls::file_iwrite(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Request& request) {
  request = start_access(rank, fh, {Direction::write, buf, Positioning::own_pointer});
}

void calls::file_write_all(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Status* status) {
  access_together(rank, fh, {Direction::write, buf, Positioning::own_pointer}, status);
}

void calls::file_iwrite_all(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Request& request) {
  request = start_together(rank, fh, {Direction::write, buf, Positioning::own_pointer});
}

void calls::file_write_all_begin(Rank& rank, File& fh, const TypedBuffer& buf) {
  begin_together(rank, fh, {Direction::write, buf, Positioning::own_pointer});
}

void calls::file_write_all_end(Rank& rank, File& fh, const void*, MPI_Status* status) {
  end_together(rank, fh, Direction::write, Positioning::own_pointer, status);
}

void calls::file_read_shared(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Status* status) {
  access_alone(rank, fh, {Direction::read, buf, Positioning::shared_pointer}, status);
}

void calls::file_iread_shared(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Request& request) {
  request = start_access(rank, fh, {Direction::read, buf, Positioning::shared_pointer});
}

void calls::file_read_ordered(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Status* status) {
  access_together(rank, fh, {Direction::read, buf, Positioning::shared_pointer}, status);
}

void calls::file_read_ordered_begin(Rank& rank, File& fh, const TypedBuffer& buf) {
  begin_together(rank, fh, {Direction::read, buf, Positioning::shared_pointer});
}

void calls::file_read_ordered_end(Rank& rank, File& fh, void*, MPI_Status* status) {
  end_together(rank, fh, Direction::read, Positioning::shared_pointer, status);
}

void calls::file_write_shared(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Status* status) {
  access_alone(rank, fh, {Direction::write, buf, Positioning::shared_pointer}, status);
}

void calls::file_iwrite_shared(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Request& request) {
  request = start_access(rank, fh, {Direction::write, buf, Positioning::shared_pointer});
}

void calls::file_write_ordered(Rank& rank, File& fh, const TypedBuffer& buf, MPI_Status* status) {
  access_together(rank, fh, {Direction::write, buf, Positioning::shared_pointer}, status);
}

void calls::file_write_ordered_begin(Rank& rank, File& fh, const TypedBuffer& buf) {
  begin_together(rank, fh, {Direction::write, buf, Positioning::shared_pointer});
}

void calls::file_write_ordered_end(Rank& rank, File& fh, const void*, MPI_Status* status) {
  end_together(rank, fh, Direction::write, Positioning::shared_pointer, status);
}

}  // namespace mpisim
