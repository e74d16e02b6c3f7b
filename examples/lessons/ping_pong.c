// Times a message of each size between ranks 0 and 1, and compares that with the line
// time = latency + bytes / bandwidth through the smallest and the largest.
#include <mpi.h>
#include <stdio.h>

enum { sizes = 7, largest = 4 << 20, round_trips = 10 };
static const int bytes[sizes] = {0, 64, 1 << 10, 8 << 10, 64 << 10, 512 << 10, largest};
static char buffer[largest];

// Clocks on two nodes need not agree, so one rank times the way there and back.
static double one_way_seconds(int rank, int count) {
  const double start = MPI_Wtime();
  for (int trip = 0; trip < round_trips; ++trip) {
    if (rank == 0) {
      MPI_Send(buffer, count, MPI_BYTE, 1, 0, MPI_COMM_WORLD);
      MPI_Recv(buffer, count, MPI_BYTE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    } else if (rank == 1) {
      MPI_Recv(buffer, count, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      MPI_Send(buffer, count, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    }
  }
  return (MPI_Wtime() - start) / (2 * round_trips);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  double seconds[sizes];
  for (int size = 0; size < sizes; ++size) seconds[size] = one_way_seconds(rank, bytes[size]);

  if (rank == 0) {
    const double latency = seconds[0];
    const double bandwidth = largest / (seconds[sizes - 1] - latency);
    printf("latency %.2f us, bandwidth %.0f MB/s\n", latency * 1e6, bandwidth / 1e6);
    printf("%8s %12s %12s %8s\n", "bytes", "time in us", "the line", "MB/s");
    for (int size = 0; size < sizes; ++size) {
      printf("%8d %12.2f %12.2f %8.1f\n", bytes[size], seconds[size] * 1e6,
             (latency + bytes[size] / bandwidth) * 1e6, bytes[size] / seconds[size] / 1e6);
    }
  }
  MPI_Finalize();
}
