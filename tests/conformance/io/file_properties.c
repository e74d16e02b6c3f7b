#include "group/members.h"
#include "info/hints.h"
#include "io/files.h"

TEST(file_properties, .on = INTRA) {
  MPI_File file = open_scratch_file();
  MPI_Group group;
  MPI_File_get_group(file, &group);
  EXPECT_MEMBERS(group, ((RankList){(int*)here.members, here.size}));
  EXPECT(MPI_File_f2c(MPI_File_c2f(file)) == file);

  // A library may ignore a hint, but if it reports one, then with the value given.
  MPI_Info hints;
  MPI_Info_create(&hints);
  MPI_Info_set(hints, "cb_buffer_size", "65536");
  MPI_File_set_info(file, hints);
  MPI_Info_free(&hints);
  MPI_File_get_info(file, &hints);
  int length;
  int in_use = UNSET;
  MPI_Info_get_valuelen(hints, "cb_buffer_size", &length, &in_use);
  EXPECT_HINT(hints, "cb_buffer_size", in_use ? "65536" : NULL);
  MPI_Info_free(&hints);
  close_file(file);
}
