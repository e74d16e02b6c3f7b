// Runs whose reports are known in advance.
#include <mpi.h>
#include <mpisim.h>
#include <stdlib.h>
#include <string.h>

// As static arrays, these would make a large job take processes instead of fibers.
enum { buffer_size = 1 << 20 };
static char* outgoing;
static char* incoming;

// Rank 0 works for 6 ms and sends to rank 1, which then works for 3 ms.
static void relay(MPI_Comm comm, int rank) {
  if (rank == 0) {
    mpisim_charge_seconds(6e-3);
    MPI_Send(outgoing, 1000000, MPI_BYTE, 1, 7, comm);
  } else if (rank == 1) {
    MPI_Recv(incoming, 1000000, MPI_BYTE, 0, 7, comm, MPI_STATUS_IGNORE);  // The late message.
    mpisim_charge_seconds(3e-3);
  }
}

static void shift(MPI_Comm comm, int rank, int ranks, int bytes, int steps) {
  for (int step = 0; step < steps; ++step) {
    MPI_Sendrecv(outgoing, bytes, MPI_BYTE, (rank + ranks / 2) % ranks, 0, incoming, bytes,
                 MPI_BYTE, MPI_ANY_SOURCE, 0, comm, MPI_STATUS_IGNORE);
  }
}

static void write_file(MPI_Comm comm) {
  MPI_File file;
  MPI_File_open(comm, "written", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  MPI_File_write(file, outgoing, buffer_size, MPI_BYTE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  outgoing = calloc(buffer_size, 1);
  incoming = calloc(buffer_size, 1);
  MPI_Comm world = MPI_COMM_WORLD;
  int rank, ranks;
  MPI_Comm_rank(world, &rank);
  MPI_Comm_size(world, &ranks);
  const char* mode = argv[1];
  if (strcmp(mode, "named") == 0) {
    MPI_Comm_set_name(world, argv[2]);
    mpisim_phase(argv[2]);
    relay(world, rank);
  }
  if (strcmp(mode, "relay") == 0) relay(world, rank);
  if (strcmp(mode, "shift") == 0) shift(world, rank, ranks, atoi(argv[2]), atoi(argv[3]));
  if (strcmp(mode, "work") == 0) mpisim_charge_seconds(rank == ranks - 1 ? 5e-3 : 1e-3);
  if (strcmp(mode, "write") == 0) write_file(world);
  if (strcmp(mode, "stuck") == 0) {
    MPI_Recv(incoming, 1, MPI_BYTE, (rank + 1) % ranks, 0, world, MPI_STATUS_IGNORE);
  }
  MPI_Finalize();
}
