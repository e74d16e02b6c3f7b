#pragma once

#include <cstdint>

#include "mpi_frontend/datatypes/datatype.hpp"

namespace mpisim {

/// How a value is held in memory. A complex number is two reals; a pair is a value and an index.
enum class Representation : std::uint8_t {
  none,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  real32,
  real64,
  real80,
  real128,
};

/// The standard's groups of types, which decide the reductions that a type allows.
enum class Family : std::uint8_t {
  other,
  integer,
  real,
  logical,
  complex,
  byte,
  pair,
};

/// The facts about a predefined type that its type map does not give.
struct Predefined {
  int handle = 0;
  const char* name = "";
  Family family = Family::other;
  Representation representation = Representation::none;
  Bytes external_size = 0;  ///< In the external32 representation.
};

/// Null unless `handle` is the MPI_Datatype of a predefined type.
const Datatype* find_predefined_type(int handle);

/// MPI_BYTE.
const Datatype& byte_type();

}  // namespace mpisim
