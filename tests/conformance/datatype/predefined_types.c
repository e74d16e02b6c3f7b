// Each C type has its size, its extent and its name. MPI_C_COMPLEX, which has two, is left out.
#include <stdint.h>
#include <string.h>

#include "driver/suite.h"

#define C_TYPE(type, c_type) \
  { type, #type, sizeof(c_type) }
static const struct {
  MPI_Datatype type;
  const char* name;
  int size;
} c_types[] = {
    C_TYPE(MPI_CHAR, char),
    C_TYPE(MPI_SIGNED_CHAR, char),
    C_TYPE(MPI_UNSIGNED_CHAR, char),
    C_TYPE(MPI_WCHAR, wchar_t),
    C_TYPE(MPI_SHORT, short),
    C_TYPE(MPI_UNSIGNED_SHORT, short),
    C_TYPE(MPI_INT, int),
    C_TYPE(MPI_UNSIGNED, int),
    C_TYPE(MPI_LONG, long),
    C_TYPE(MPI_UNSIGNED_LONG, long),
    C_TYPE(MPI_LONG_LONG_INT, long long),
    C_TYPE(MPI_UNSIGNED_LONG_LONG, long long),
    C_TYPE(MPI_FLOAT, float),
    C_TYPE(MPI_DOUBLE, double),
    C_TYPE(MPI_LONG_DOUBLE, long double),
    C_TYPE(MPI_C_BOOL, bool),
    C_TYPE(MPI_INT8_T, int8_t),
    C_TYPE(MPI_INT16_T, int16_t),
    C_TYPE(MPI_INT32_T, int32_t),
    C_TYPE(MPI_INT64_T, int64_t),
    C_TYPE(MPI_UINT8_T, uint8_t),
    C_TYPE(MPI_UINT16_T, uint16_t),
    C_TYPE(MPI_UINT32_T, uint32_t),
    C_TYPE(MPI_UINT64_T, uint64_t),
    C_TYPE(MPI_C_DOUBLE_COMPLEX, double _Complex),
    C_TYPE(MPI_C_LONG_DOUBLE_COMPLEX, long double _Complex),
    C_TYPE(MPI_AINT, MPI_Aint),
    C_TYPE(MPI_OFFSET, MPI_Offset),
    C_TYPE(MPI_COUNT, MPI_Count),
    C_TYPE(MPI_CXX_BOOL, bool),
    C_TYPE(MPI_CXX_FLOAT_COMPLEX, float _Complex),
    C_TYPE(MPI_CXX_DOUBLE_COMPLEX, double _Complex),
    C_TYPE(MPI_CXX_LONG_DOUBLE_COMPLEX, long double _Complex),
    C_TYPE(MPI_BYTE, char),
    C_TYPE(MPI_PACKED, char),
    C_TYPE(MPI_2INT, int[2]),
};

TEST(predefined_types, .on = WORLD_ONLY) {
  for (int i = 0; i < LENGTH(c_types); ++i) {
    char name[MPI_MAX_OBJECT_NAME];
    int size;
    MPI_Aint lower_bound;
    MPI_Aint extent;
    EXPECT_GIVES(strlen(c_types[i].name), MPI_Type_get_name, c_types[i].type, name);
    EXPECT_TEXT(name, c_types[i].name);
    MPI_Type_size(c_types[i].type, &size);
    MPI_Type_get_extent(c_types[i].type, &lower_bound, &extent);
    expect_ints(THIS_LINE, c_types[i].name, INTS(size, lower_bound, extent),
                INTS_AND_LENGTH(c_types[i].size, 0, c_types[i].size));
  }
}
