#include <string.h>

#include "driver/suite.h"

TEST(identity, .on = WORLD_ONLY) {
  int version[2];
  MPI_Get_version(&version[0], &version[1]);
  EXPECT(version[0] > 3 || (version[0] == 3 && version[1] == 1));

  char library[MPI_MAX_LIBRARY_VERSION_STRING];
  int library_length = UNSET;
  MPI_Get_library_version(library, &library_length);
  EXPECT(library_length > 0 && library_length == (int)strlen(library));

  char name[MPI_MAX_PROCESSOR_NAME];
  int length = UNSET;
  MPI_Get_processor_name(name, &length);
  EXPECT(length > 0);
  EXPECT_EQUAL(strlen(name), length);

  int level = UNSET;
  MPI_Query_thread(&level);
  EXPECT(level >= MPI_THREAD_SINGLE && level <= MPI_THREAD_MULTIPLE);
  int is_main = UNSET;
  MPI_Is_thread_main(&is_main);
  EXPECT_EQUAL(is_main, true);
}
