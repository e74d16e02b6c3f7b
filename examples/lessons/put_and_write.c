// Each rank has a row of a matrix, puts its blocks into the other ranks' windows so that each has
// a column, and writes that to a file. The argument is how many numbers each call moves.
#include <mpi.h>
#include <mpisim.h>
#include <stdio.h>
#include <stdlib.h>

enum { block = 256 };  // Numbers from one rank for one other.

static void put_blocks(const int* row, int* column, int rank, int ranks, int piece) {
  MPI_Win window;
  MPI_Win_create(column, (MPI_Aint)sizeof(int) * ranks * block, sizeof(int), MPI_INFO_NULL,
                 MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  for (int turn = 0; turn < ranks; ++turn) {
    const int target = (rank + turn) % ranks;
    for (int at = 0; at < block; at += piece) {
      MPI_Put(&row[target * block + at], piece, MPI_INT, target, rank * block + at, piece, MPI_INT,
              window);
    }
  }
  MPI_Win_fence(0, window);  // Only now may `column` be read, and `row` be changed.
  MPI_Win_free(&window);
}

static void write_column(const int* column, int rank, int count, int piece) {
  MPI_File file;
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  MPI_File_open(MPI_COMM_WORLD, "columns.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL,
                &file);
  for (int at = 0; at < count; at += piece) {
    const MPI_Offset offset = (MPI_Offset)sizeof(int) * (rank * count + at);
    MPI_File_write_at(file, offset, &column[at], piece, MPI_INT, MPI_STATUS_IGNORE);
  }
  MPI_File_close(&file);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int piece = argc > 1 ? atoi(argv[1]) : block;
  if (piece < 1 || block % piece != 0) {
    if (rank == 0) fprintf(stderr, "the argument must divide %d\n", block);
    MPI_Finalize();
    return EXIT_FAILURE;
  }
  const int count = ranks * block;
  int* row = malloc(count * sizeof(int));
  int* column = malloc(count * sizeof(int));
  for (int at = 0; at < count; ++at) row[at] = rank * count + at;

  const double start = MPI_Wtime();
  mpisim_phase("put");
  put_blocks(row, column, rank, ranks, piece);
  const double middle = MPI_Wtime();
  mpisim_phase("write");
  write_column(column, rank, count, piece);
  if (rank == 0) {
    printf("%3d numbers a call: putting %6.2f ms, writing %7.2f ms\n", piece,
           (middle - start) * 1e3, (MPI_Wtime() - middle) * 1e3);
  }
  free(row);
  free(column);
  MPI_Finalize();
}
