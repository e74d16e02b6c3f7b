// The commands share one world, in their order, and each has its own arguments.
#include "dynamic/children.h"

TEST(spawn_multiple, .on = WORLD_ONLY) {
  char* commands[] = {own_program(), own_program()};
  char** arguments[] = {(char*[]){NULL}, (char*[]){"34", NULL}};
  MPI_Info hints[] = {MPI_INFO_NULL, MPI_INFO_NULL};
  MPI_Comm children;
  MPI_Comm_spawn_multiple(2, commands, arguments, INTS(1, 2), hints, 1, here.comm, &children,
                          MPI_ERRCODES_IGNORE);
  const ChildReport expected[] = {
      {0, 3, here.size, 0, UNSET}, {1, 3, here.size, 1, 34}, {2, 3, here.size, 1, 34}};
  meet_children(children, expected, LENGTH(expected));
}
