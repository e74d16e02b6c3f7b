#include "group/members.h"
#include "one_sided/windows.h"

TEST(window_properties, .on = INTRA) {
  double memory[3];
  MPI_Win window = create_window(memory, sizeof memory, sizeof(double));
  void* base = NULL;
  MPI_Aint* size;
  int* unit;
  EXPECT_GIVES(true, MPI_Win_get_attr, window, MPI_WIN_BASE, &base);
  EXPECT_GIVES(true, MPI_Win_get_attr, window, MPI_WIN_SIZE, &size);
  EXPECT_GIVES(true, MPI_Win_get_attr, window, MPI_WIN_DISP_UNIT, &unit);
  EXPECT(base == memory && *size == sizeof memory && *unit == sizeof(double));

  MPI_Group group;
  MPI_Win_get_group(window, &group);
  EXPECT_MEMBERS(group, ((RankList){(int*)here.members, here.size}));

  char name[MPI_MAX_OBJECT_NAME];
  EXPECT_GIVES(0, MPI_Win_get_name, window, name);
  MPI_Win_set_name(window, "skylight");
  EXPECT_GIVES(8, MPI_Win_get_name, window, name);
  EXPECT_TEXT(name, "skylight");
  EXPECT(MPI_Win_f2c(MPI_Win_c2f(window)) == window);
  free_window(window);
}
