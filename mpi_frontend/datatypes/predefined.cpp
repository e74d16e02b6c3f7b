#include "mpi_frontend/datatypes/predefined.hpp"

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
          .elements = size > 0 ? 1 : 0,
          .bounds = {0, size},
          .true_bounds = {0, size},
          .lower_is_marked = facts.handle == 0x4c000010,
          .upper_is_marked = facts.handle == 0x4c000011,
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
    {{0x4c000101, "MPI_CHAR", Family::c_integer, int8, 1}},
    {{0x4c000118, "MPI_SIGNED_CHAR", Family::c_integer, int8, 1}},
    {{0x4c000102, "MPI_UNSIGNED_CHAR", Family::c_integer, uint8, 1}},
    {{0x4c000203, "MPI_SHORT", Family::c_integer, int16, 2}},
    {{0x4c000204, "MPI_UNSIGNED_SHORT", Family::c_integer, uint16, 2}},
    {{0x4c000405, "MPI_INT", Family::c_integer, int32, 4}},
    {{0x4c000406, "MPI_UNSIGNED", Family::c_integer, uint32, 4}},
    {{0x4c000807, "MPI_LONG", Family::c_integer, int64, 4}},
    {{0x4c000808, "MPI_UNSIGNED_LONG", Family::c_integer, uint64, 4}},
    {{0x4c000809, "MPI_LONG_LONG_INT", Family::c_integer, int64, 8}},
    {{0x4c000819, "MPI_UNSIGNED_LONG_LONG", Family::c_integer, uint64, 8}},
    {{0x4c000137, "MPI_INT8_T", Family::c_integer, int8, 1}},
    {{0x4c000238, "MPI_INT16_T", Family::c_integer, int16, 2}},
    {{0x4c000439, "MPI_INT32_T", Family::c_integer, int32, 4}},
    {{0x4c00083a, "MPI_INT64_T", Family::c_integer, int64, 8}},
    {{0x4c00013b, "MPI_UINT8_T", Family::c_integer, uint8, 1}},
    {{0x4c00023c, "MPI_UINT16_T", Family::c_integer, uint16, 2}},
    {{0x4c00043d, "MPI_UINT32_T", Family::c_integer, uint32, 4}},
    {{0x4c00083e, "MPI_UINT64_T", Family::c_integer, uint64, 8}},
    {{0x4c00041b, "MPI_INTEGER", Family::fortran_integer, int32, 4}},
    {{0x4c00012d, "MPI_INTEGER1", Family::fortran_integer, int8, 1}},
    {{0x4c00022f, "MPI_INTEGER2", Family::fortran_integer, int16, 2}},
    {{0x4c000430, "MPI_INTEGER4", Family::fortran_integer, int32, 4}},
    {{0x4c000831, "MPI_INTEGER8", Family::fortran_integer, int64, 8}},
    {{0x4c000843, "MPI_AINT", Family::fortran_integer, int64, 8}},
    {{0x4c000844, "MPI_OFFSET", Family::fortran_integer, int64, 8}},
    {{0x4c000845, "MPI_COUNT", Family::fortran_integer, int64, 8}},
    {{0x4c00040a, "MPI_FLOAT", Family::real, real32, 4}},
    {{0x4c00080b, "MPI_DOUBLE", Family::real, real64, 8}},
    {{0x4c00100c, "MPI_LONG_DOUBLE", Family::real, real80, 16}},
    {{0x4c00041c, "MPI_REAL", Family::real, real32, 4}},
    {{0x4c00081f, "MPI_DOUBLE_PRECISION", Family::real, real64, 8}},
    {{0x4c000427, "MPI_REAL4", Family::real, real32, 4}},
    {{0x4c000829, "MPI_REAL8", Family::real, real64, 8}},
    {{0x4c00102b, "MPI_REAL16", Family::real, real128, 16}},
    {{0x4c00041d, "MPI_LOGICAL", Family::logical, uint32, 4}},
    {{0x4c00013f, "MPI_C_BOOL", Family::logical, uint8, 1}},
    {{0x4c000133, "MPI_CXX_BOOL", Family::logical, uint8, 1}},
    {{0x4c00081e, "MPI_COMPLEX", Family::complex, real32, 8}},
    {{0x4c001022, "MPI_DOUBLE_COMPLEX", Family::complex, real64, 16}},
    {{0x4c000828, "MPI_COMPLEX8", Family::complex, real32, 8}},
    {{0x4c00102a, "MPI_COMPLEX16", Family::complex, real64, 16}},
    {{0x4c00202c, "MPI_COMPLEX32", Family::complex, real128, 32}},
    {{0x4c000840, "MPI_C_FLOAT_COMPLEX", Family::complex, real32, 8}},
    {{0x4c001041, "MPI_C_DOUBLE_COMPLEX", Family::complex, real64, 16}},
    {{0x4c002042, "MPI_C_LONG_DOUBLE_COMPLEX", Family::complex, real80, 32}},
    {{0x4c000834, "MPI_CXX_FLOAT_COMPLEX", Family::complex, real32, 8}},
    {{0x4c001035, "MPI_CXX_DOUBLE_COMPLEX", Family::complex, real64, 16}},
    {{0x4c002036, "MPI_CXX_LONG_DOUBLE_COMPLEX", Family::complex, real80, 32}},
    {{0x4c00010d, "MPI_BYTE", Family::byte, uint8, 1}},
    {{0x4c00010f, "MPI_PACKED", Family::other, uint8, 1}},
    {{0x4c00011a, "MPI_CHARACTER", Family::other, uint8, 1}},
    {{0x4c00040e, "MPI_WCHAR", Family::other, uint32, 2}},
    {{0x4c000246, "MPIX_C_FLOAT16", Family::other, uint16, 2}},
    {{0x4c000010, "MPI_LB", Family::other, none, 0}},
    {{0x4c000011, "MPI_UB", Family::other, none, 0}},
};

constexpr const BasicType& basic(int handle) {
  return *std::find_if(std::begin(basic_types), std::end(basic_types),
                       [&](const BasicType& type) { return type.facts.handle == handle; });
}

constexpr PairType pair_types[] = {
    {static_cast<int>(0x8c000000), "MPI_FLOAT_INT", basic(0x4c00040a), basic(0x4c000405)},
    {static_cast<int>(0x8c000001), "MPI_DOUBLE_INT", basic(0x4c00080b), basic(0x4c000405)},
    {static_cast<int>(0x8c000002), "MPI_LONG_INT", basic(0x4c000807), basic(0x4c000405)},
    {static_cast<int>(0x8c000003), "MPI_SHORT_INT", basic(0x4c000203), basic(0x4c000405)},
    {static_cast<int>(0x8c000004), "MPI_LONG_DOUBLE_INT", basic(0x4c00100c), basic(0x4c000405)},
    {0x4c000816, "MPI_2INT", basic(0x4c000405), basic(0x4c000405)},
    {0x4c000820, "MPI_2INTEGER", basic(0x4c00041b), basic(0x4c00041b)},
    {0x4c000821, "MPI_2REAL", basic(0x4c00041c), basic(0x4c00041c)},
    {0x4c001023, "MPI_2DOUBLE_PRECISION", basic(0x4c00081f), basic(0x4c00081f)},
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

const Datatype& byte_type() { return *types_by_slot[slot_of(0x4c00010d)]; }

}  // namespace mpisim
