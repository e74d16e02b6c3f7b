// Every predefined operation on every integer type that it is defined for.
#include <stdint.h>
#include <string.h>

#include "driver/suite.h"

typedef enum { ARITHMETIC = 1, LOGICAL = 2, BITWISE = 4, C_INTEGER = 7 } OperationKinds;

typedef struct {
  const char* name;
  MPI_Datatype type;
  int size;
  bool is_signed;
  int kinds;
} IntegerType;

#define INTEGER(type, c_type, kinds) \
  { #type, type, sizeof(c_type), (c_type)(-1) < 1, kinds }
static const IntegerType integer_types[] = {
    INTEGER(MPI_SIGNED_CHAR, signed char, C_INTEGER),
    INTEGER(MPI_UNSIGNED_CHAR, unsigned char, C_INTEGER),
    INTEGER(MPI_SHORT, short, C_INTEGER),
    INTEGER(MPI_UNSIGNED_SHORT, unsigned short, C_INTEGER),
    INTEGER(MPI_INT, int, C_INTEGER),
    INTEGER(MPI_UNSIGNED, unsigned, C_INTEGER),
    INTEGER(MPI_LONG, long, C_INTEGER),
    INTEGER(MPI_UNSIGNED_LONG, unsigned long, C_INTEGER),
    INTEGER(MPI_LONG_LONG, long long, C_INTEGER),
    INTEGER(MPI_UNSIGNED_LONG_LONG, unsigned long long, C_INTEGER),
    INTEGER(MPI_INT8_T, int8_t, C_INTEGER),
    INTEGER(MPI_INT16_T, int16_t, C_INTEGER),
    INTEGER(MPI_INT32_T, int32_t, C_INTEGER),
    INTEGER(MPI_INT64_T, int64_t, C_INTEGER),
    INTEGER(MPI_UINT8_T, uint8_t, C_INTEGER),
    INTEGER(MPI_UINT16_T, uint16_t, C_INTEGER),
    INTEGER(MPI_UINT32_T, uint32_t, C_INTEGER),
    INTEGER(MPI_UINT64_T, uint64_t, C_INTEGER),
    INTEGER(MPI_INTEGER, MPI_Fint, ARITHMETIC | BITWISE),
    INTEGER(MPI_AINT, MPI_Aint, ARITHMETIC | BITWISE),
    INTEGER(MPI_COUNT, MPI_Count, ARITHMETIC | BITWISE),
    INTEGER(MPI_OFFSET, MPI_Offset, ARITHMETIC | BITWISE),
    INTEGER(MPI_BYTE, unsigned char, BITWISE),
};

static const struct {
  const char* name;
  MPI_Op op;
  OperationKinds kind;
} integer_ops[] = {
    {"MPI_MAX", MPI_MAX, ARITHMETIC}, {"MPI_MIN", MPI_MIN, ARITHMETIC},
    {"MPI_SUM", MPI_SUM, ARITHMETIC}, {"MPI_PROD", MPI_PROD, ARITHMETIC},
    {"MPI_LAND", MPI_LAND, LOGICAL},  {"MPI_LOR", MPI_LOR, LOGICAL},
    {"MPI_LXOR", MPI_LXOR, LOGICAL},  {"MPI_BAND", MPI_BAND, BITWISE},
    {"MPI_BOR", MPI_BOR, BITWISE},    {"MPI_BXOR", MPI_BXOR, BITWISE},
};

enum { OPERANDS = 25 };

// Ranks 0 and 1 give each pair of five values, and the others 0 or 1, so that nothing overflows.
static long long integer_operand(const IntegerType* integer, int rank, int index) {
  const int values[] = {0, 1, 6, 3, integer->is_signed ? -5 : 5};
  if (rank > 1) return rank > 40 ? 0 : index % 7 != rank;
  return values[rank == 0 ? index % 5 : index / 5];
}

static long long apply_to_integers(MPI_Op op, long long left, long long right) {
  if (op == MPI_MAX) return left > right ? left : right;
  if (op == MPI_MIN) return left < right ? left : right;
  if (op == MPI_SUM) return left + right;
  if (op == MPI_PROD) return left * right;
  if (op == MPI_LAND) return left && right;
  if (op == MPI_LOR) return left || right;
  if (op == MPI_LXOR) return !left != !right;
  if (op == MPI_BAND) return left & right;
  return op == MPI_BOR ? left | right : left ^ right;
}

static bool reduces_integers(const IntegerType* integer, MPI_Op op) {
  _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "values are cut to their low bytes");
  Byte* own = scratch(OPERANDS * sizeof(long long));
  Byte* result = scratch(OPERANDS * sizeof(long long));
  Byte* expected = scratch(OPERANDS * sizeof(long long));
  for (int i = 0; i < OPERANDS; ++i) {
    long long value = integer_operand(integer, here.rank, i);
    memcpy(own + i * integer->size, &value, integer->size);
    value = integer_operand(integer, 0, i);
    for (int rank = 1; rank < here.size; ++rank) {
      value = apply_to_integers(op, value, integer_operand(integer, rank, i));
    }
    memcpy(expected + i * integer->size, &value, integer->size);
  }
  MPI_Allreduce(own, result, OPERANDS, integer->type, op, here.comm);
  return memcmp(result, expected, OPERANDS * sizeof(long long)) == 0;
}

TEST(integer_operations, .on = WORLD_ONLY) {
  for (int i = 0; i < LENGTH(integer_ops); ++i) {
    EXPECT_GIVES(true, MPI_Op_commutative, integer_ops[i].op);
    for (int j = 0; j < LENGTH(integer_types); ++j) {
      if (!(integer_types[j].kinds & integer_ops[i].kind)) continue;
      if (reduces_integers(&integer_types[j], integer_ops[i].op)) continue;
      FAIL("%s on %s is wrong", integer_ops[i].name, integer_types[j].name);
    }
  }
}
