#pragma once

#include <string>

#include "mpi_frontend/io/disk_file.hpp"
#include "mpi_frontend/io/representations.hpp"

namespace mpisim {

/// What a rank sees of a file: from `displacement` on, the data of `filetype`, repeated without
/// end. An offset counts the etypes in that stream, and a position its bytes.
class View {
 public:
  /// The arguments of MPI_File_set_view.
  struct Definition {
    MPI_Offset displacement = 0;
    DatatypeRef etype = byte_type();
    DatatypeRef filetype = byte_type();
    std::string datarep = "native";
  };

  /// Every byte of the file.
  View() = default;
  /// Throws unless the definition is valid. Only a view for reading may show a byte twice.
  View(Rank& rank, Definition definition, bool is_writable);

  const Definition& definition() const { return definition_; }
  /// Null if the file holds data as memory does.
  const DataRepresentation* representation() const { return representation_; }

  /// Throws unless `size` stored bytes are a whole number of etypes.
  Count etypes_in(Bytes size) const;
  /// Throws unless `etypes` from `offset` on lie where a file can have data.
  void check_reach(MPI_Offset offset, Count etypes = 0) const;

  /// These three take an offset that is within reach.
  Bytes position_of(MPI_Offset offset) const { return offset * etype_size_; }
  MPI_Offset byte_in_file(MPI_Offset offset) const;
  /// The offset of the first etype that starts behind the last byte of a file.
  MPI_Offset end_of(MPI_Offset file_size) const;

  /// One system call for each run of adjacent bytes. Reading stops at the end of the file.
  Bytes read(DiskFile& disk, Bytes position, std::span<std::byte> into) const;
  void write(DiskFile& disk, Bytes position, std::span<const std::byte> data) const;

 private:
  Definition definition_;
  const DataRepresentation* representation_ = nullptr;
  DatatypeRef tile_ = byte_type();  ///< The filetype as it is stored.
  Bytes etype_size_ = 1;            ///< As it is stored.
};

}  // namespace mpisim
