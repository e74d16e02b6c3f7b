// Each rank prints how it was started, as one line of JSON. STATUS is the last rank's exit status,
// and with FOREVER set no rank ends.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int attribute(int key) {
  int* value = NULL;
  int found = 0;
  MPI_Comm_get_attr(MPI_COMM_WORLD, key, &value, &found);
  return found ? *value : -1;
}

static const char* variable(const char* name) {
  const char* value = getenv(name);
  return value != NULL ? value : "unset";
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  int length = 0;
  char host[MPI_MAX_PROCESSOR_NAME];
  char folder[4096];
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Get_processor_name(host, &length);
  while (getenv("FOREVER") != NULL) MPI_Barrier(MPI_COMM_WORLD);

  printf("{\"rank\": %d, \"host\": \"%s\", \"program\": %d, \"universe\": %d, ", rank, host,
         attribute(MPI_APPNUM), attribute(MPI_UNIVERSE_SIZE));
  printf("\"folder\": \"%s\", \"A\": \"%s\", \"B\": \"%s\", \"arguments\": [",
         getcwd(folder, sizeof folder), variable("A"), variable("B"));
  for (int index = 1; index < argc; ++index) printf("%s\"%s\"", index > 1 ? ", " : "", argv[index]);
  printf("]}\n");
  MPI_Finalize();
  return rank == ranks - 1 ? atoi(variable("STATUS")) : 0;
}
