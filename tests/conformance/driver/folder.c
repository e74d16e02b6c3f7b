#include "driver/folder.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "driver/case.h"

static char shared_folder[PATH_MAX];

void create_folder(void) {
  if (here.world_rank == 0) {
    const char* parent = getenv("TMPDIR");
    snprintf(shared_folder, sizeof shared_folder, "%s/conformance-XXXXXX",
             parent && *parent ? parent : "/tmp");
    if (!mkdtemp(shared_folder)) {
      perror(shared_folder);
      MPI_Abort(MPI_COMM_WORLD, 2);
    }
  }
  MPI_Bcast(shared_folder, sizeof shared_folder, MPI_CHAR, 0, MPI_COMM_WORLD);
}

void remove_folder(void) {
  MPI_Barrier(MPI_COMM_WORLD);
  if (here.world_rank == 0 && rmdir(shared_folder) != 0) perror(shared_folder);
}

char* temporary_path(const char* name) {
  size_t room = 2 * sizeof shared_folder;
  char* path = scratch(room);
  snprintf(path, room, "%s/%s-%d", shared_folder, name, here.members[0]);
  return path;
}
