// Ranks that append through the shared pointer at once overwrite nothing.
#include "io/files.h"

TEST(contended_pointer, .on = INTRA) {
  enum { ROUNDS = 4 };
  MPI_File file = open_scratch_file();
  for (int round = 0; round < ROUNDS; ++round) {
    MPI_File_write_shared(file, INTS(here.rank, round), 2, MPI_INT, MPI_STATUS_IGNORE);
  }
  share_writes(file);

  int records = ROUNDS * here.size;
  const int* record = bytes_on_disk(records * sizeof(int[2]));
  int rounds_seen = 0;
  for (int i = 0; i < records; ++i, record += 2) {
    if (record[0] == here.rank) EXPECT_EQUAL(record[1], rounds_seen++);
  }
  EXPECT_EQUAL(rounds_seen, ROUNDS);
  close_file(file);
}
