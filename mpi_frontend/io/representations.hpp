#pragma once

#include <mpi_constants.h>

#include <functional>
#include <string_view>

#include "mpi_frontend/datatypes/typed_buffer.hpp"

namespace mpisim {

class Rank;

enum class Direction : std::uint8_t { read, write };

/// A form for data in files that is not the one in memory.
class DataRepresentation {
 public:
  virtual ~DataRepresentation() = default;

  /// Of a basic type with data.
  virtual Bytes size_in_file(const Datatype& basic) const = 0;
  /// If not, the bytes move as they are.
  virtual bool converts(Direction) const { return true; }

  virtual void encode(Rank& rank, const TypedBuffer& data, std::byte* into) const = 0;
  /// Fills the first `elements` basic elements of `data`.
  virtual void decode(Rank& rank, std::byte* stored, const TypedBuffer& data,
                      Count elements) const = 0;
};

/// Null for "native" and "internal". The result lasts as long as the rank.
const DataRepresentation* find_representation(Rank& rank, std::string_view name);

/// The functions of MPI_Register_datarep, in any language. A converter may be empty.
struct RepresentationCallbacks {
  using Converter = std::function<int(void* memory, MPI_Datatype datatype, int count, void* stored,
                                      MPI_Offset position)>;

  Converter read;
  Converter write;
  std::function<int(MPI_Datatype datatype, MPI_Aint& extent)> extent;
};

void register_representation(Rank& rank, std::string_view name, RepresentationCallbacks callbacks);

}  // namespace mpisim
