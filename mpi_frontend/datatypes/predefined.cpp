#include "mpi_frontend/datatypes/predefined.hpp"

#include <mpi_constants.h>

#include <algorithm>
#include <array>

namespace mpisim {
namespace {

/// A basic type's handle holds its size in the second byte, and its number in the first.
constexpr int size_in_handle(int handle) { return (handle >> 8) & 0xff; }
constexpr int number_in_handle(int handle) { return handle & 0xff; }

constexpr Measures measure_basic(const Predefined& facts) {
  const int size = size_in_handle(facts.handle);
  return {.size = static_cast<Bytes>(size),
          .external_size = facts.external_size,
          .elements = size > 0 ? 1 : 0,
          .bounds = {0, size},
          .true_bounds = {0, size},
          .lower_is_marked = facts.handle == MPI_LB,
          .upper_is_marked = facts.handle == MPI_UB,
          .alignment = std::max(1, facts.family == Family::complex ? size / 2 : size)};
}

struct BasicType : Datatype {
  constexpr BasicType(const Predefined& given)
      : Datatype(measure_basic(given), {}, &facts), facts(given) {}

  Predefined facts;
};

constexpr Displacement index_offset(const Datatype& value, const Datatype& index) {
  return std::max(value.extent(), index.extent());
}

constexpr Measures measure_pair(const Datatype& value, const Datatype& index) {
  const Displacement offset = index_offset(value, index);
  return {.size = value.size() + index.size(),
          .external_size = value.measures().external_size + index.measures().external_size,
          .elements = 2,
          .bounds = {0, 2 * offset},
          .true_bounds = {0, offset + index.extent()},
          .is_one_run = offset == value.extent(),
          .alignment = static_cast<int>(offset)};
}

/// A C struct of a value and an index, for MPI_MINLOC and MPI_MAXLOC.
struct PairType : Datatype {
  constexpr PairType(int handle, const char* name, const BasicType& value, const BasicType& index)
      : Datatype(measure_pair(value, index), {{&blocks[0], 2}}, &facts),
        facts{handle, name, Family::pair, value.facts.representation,
              value.facts.external_size + index.facts.external_size},
        blocks{{0, 1, &value, 0}, {index_offset(value, index), 1, &index, value.size()}} {}

  Predefined facts;
  Block blocks[2];
};

using enum Representation;

// The standard allows no reduction on MPI_CHAR, but MPICH does, and programs rely on it.
constexpr BasicType basic_types[] = {
    {{MPI_CHAR, "MPI_CHAR", Family::integer, int8, 1}},
    {{MPI_SIGNED_CHAR, "MPI_SIGNED_CHAR", Family::integer, int8, 1}},
    {{MPI_UNSIGNED_CHAR, "MPI_UNSIGNED_CHAR", Family::integer, uint8, 1}},
    {{MPI_SHORT, "MPI_SHORT", Family::integer, int16, 2}},
    {{MPI_UNSIGNED_SHORT, "MPI_UNSIGNED_SHORT", Family::integer, uint16, 2}},
    {{MPI_INT, "MPI_INT", Family::integer, int32, 4}},
    {{MPI_UNSIGNED, "MPI_UNSIGNED", Family::integer, uint32, 4}},
    {{MPI_LONG, "MPI_LONG", Family::integer, int64, 4}},
    {{MPI_UNSIGNED_LONG, "MPI_UNSIGNED_LONG", Family::integer, uint64, 4}},
    {{MPI_LONG_LONG_INT, "MPI_LONG_LONG_INT", Family::integer, int64, 8}},
    {{MPI_UNSIGNED_LONG_LONG, "MPI_UNSIGNED_LONG_LONG", Family::integer, uint64, 8}},
    {{MPI_INT8_T, "MPI_INT8_T", Family::integer, int8, 1}},
    {{MPI_INT16_T, "MPI_INT16_T", Family::integer, int16, 2}},
    {{MPI_INT32_T, "MPI_INT32_T", Family::integer, int32, 4}},
    {{MPI_INT64_T, "MPI_INT64_T", Family::integer, int64, 8}},
    {{MPI_UINT8_T, "MPI_UINT8_T", Family::integer, uint8, 1}},
    {{MPI_UINT16_T, "MPI_UINT16_T", Family::integer, uint16, 2}},
    {{MPI_UINT32_T, "MPI_UINT32_T", Family::integer, uint32, 4}},
    {{MPI_UINT64_T, "MPI_UINT64_T", Family::integer, uint64, 8}},
    {{MPI_INTEGER, "MPI_INTEGER", Family::integer, int32, 4}},
    {{MPI_INTEGER1, "MPI_INTEGER1", Family::integer, int8, 1}},
    {{MPI_INTEGER2, "MPI_INTEGER2", Family::integer, int16, 2}},
    {{MPI_INTEGER4, "MPI_INTEGER4", Family::integer, int32, 4}},
    {{MPI_INTEGER8, "MPI_INTEGER8", Family::integer, int64, 8}},
    {{MPI_AINT, "MPI_AINT", Family::integer, int64, 8}},
    {{MPI_OFFSET, "MPI_OFFSET", Family::integer, int64, 8}},
    {{MPI_COUNT, "MPI_COUNT", Family::integer, int64, 8}},
    {{MPI_FLOAT, "MPI_FLOAT", Family::real, real32, 4}},
    {{MPI_DOUBLE, "MPI_DOUBLE", Family::real, real64, 8}},
    {{MPI_LONG_DOUBLE, "MPI_LONG_DOUBLE", Family::real, real80, 16}},
    {{MPI_REAL, "MPI_REAL", Family::real, real32, 4}},
    {{MPI_DOUBLE_PRECISION, "MPI_DOUBLE_PRECISION", Family::real, real64, 8}},
    {{MPI_REAL4, "MPI_REAL4", Family::real, real32, 4}},
    {{MPI_REAL8, "MPI_REAL8", Family::real, real64, 8}},
    {{MPI_REAL16, "MPI_REAL16", Family::real, real128, 16}},
    {{MPI_LOGICAL, "MPI_LOGICAL", Family::logical, uint32, 4}},
    {{MPI_C_BOOL, "MPI_C_BOOL", Family::logical, uint8, 1}},
    {{MPI_CXX_BOOL, "MPI_CXX_BOOL", Family::logical, uint8, 1}},
    {{MPI_COMPLEX, "MPI_COMPLEX", Family::complex, real32, 8}},
    {{MPI_DOUBLE_COMPLEX, "MPI_DOUBLE_COMPLEX", Family::complex, real64, 16}},
    {{MPI_COMPLEX8, "MPI_COMPLEX8", Family::complex, real32, 8}},
    {{MPI_COMPLEX16, "MPI_COMPLEX16", Family::complex, real64, 16}},
    {{MPI_COMPLEX32, "MPI_COMPLEX32", Family::complex, real128, 32}},
    {{MPI_C_COMPLEX, "MPI_C_COMPLEX", Family::complex, real32, 8}},
    {{MPI_C_DOUBLE_COMPLEX, "MPI_C_DOUBLE_COMPLEX", Family::complex, real64, 16}},
    {{MPI_C_LONG_DOUBLE_COMPLEX, "MPI_C_LONG_DOUBLE_COMPLEX", Family::complex, real80, 32}},
    {{MPI_CXX_FLOAT_COMPLEX, "MPI_CXX_FLOAT_COMPLEX", Family::complex, real32, 8}},
    {{MPI_CXX_DOUBLE_COMPLEX, "MPI_CXX_DOUBLE_COMPLEX", Family::complex, real64, 16}},
    {{MPI_CXX_LONG_DOUBLE_COMPLEX, "MPI_CXX_LONG_DOUBLE_COMPLEX", Family::complex, real80, 32}},
    {{MPI_BYTE, "MPI_BYTE", Family::byte, uint8, 1}},
    {{MPI_PACKED, "MPI_PACKED", Family::other, uint8, 1}},
    {{MPI_CHARACTER, "MPI_CHARACTER", Family::other, uint8, 1}},
    {{MPI_WCHAR, "MPI_WCHAR", Family::other, uint32, 2}},
    {{MPI_LB, "MPI_LB", Family::other, none, 0}},
    {{MPI_UB, "MPI_UB", Family::other, none, 0}},
};

constexpr const BasicType& basic(int handle) {
  return *std::find_if(std::begin(basic_types), std::end(basic_types),
                       [&](const BasicType& type) { return type.facts.handle == handle; });
}

constexpr PairType pair_types[] = {
    {MPI_FLOAT_INT, "MPI_FLOAT_INT", basic(MPI_FLOAT), basic(MPI_INT)},
    {MPI_DOUBLE_INT, "MPI_DOUBLE_INT", basic(MPI_DOUBLE), basic(MPI_INT)},
    {MPI_LONG_INT, "MPI_LONG_INT", basic(MPI_LONG), basic(MPI_INT)},
    {MPI_SHORT_INT, "MPI_SHORT_INT", basic(MPI_SHORT), basic(MPI_INT)},
    {MPI_LONG_DOUBLE_INT, "MPI_LONG_DOUBLE_INT", basic(MPI_LONG_DOUBLE), basic(MPI_INT)},
    {MPI_2INT, "MPI_2INT", basic(MPI_INT), basic(MPI_INT)},
    {MPI_2INTEGER, "MPI_2INTEGER", basic(MPI_INTEGER), basic(MPI_INTEGER)},
    {MPI_2REAL, "MPI_2REAL", basic(MPI_REAL), basic(MPI_REAL)},
    {MPI_2DOUBLE_PRECISION, "MPI_2DOUBLE_PRECISION", basic(MPI_DOUBLE_PRECISION),
     basic(MPI_DOUBLE_PRECISION)},
};

/// The pairs of unlike types are numbered apart from the rest, and have the top bit set.
constexpr int slot_of(int handle) { return number_in_handle(handle) ^ (handle < 0 ? 0x80 : 0); }

constexpr auto types_by_slot = [] {
  std::array<const Datatype*, 256> slots{};
  for (const BasicType& type : basic_types) slots[slot_of(type.facts.handle)] = &type;
  for (const PairType& type : pair_types) slots[slot_of(type.facts.handle)] = &type;
  return slots;
}();

}  // namespace

const Datatype* find_predefined_type(int handle) {
  const Datatype* type = types_by_slot[slot_of(handle)];
  return type != nullptr && type->predefined()->handle == handle ? type : nullptr;
}

const Datatype& byte_type() { return *types_by_slot[slot_of(MPI_BYTE)]; }

}  // namespace mpisim
