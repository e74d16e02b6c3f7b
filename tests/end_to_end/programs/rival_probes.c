/* Threads of rank 0 compete for messages with MPI_Mprobe, and then it takes one with tag 0. */
#include <mpi.h>
#include <pthread.h>

enum { threads = 3, rounds = 10, work_tag = 9 };

static void* take_work(void* unused) {
  MPI_Message message;
  int value;
  for (int round = 0; round < rounds; ++round) {
    MPI_Mprobe(MPI_ANY_SOURCE, work_tag, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(&value, 1, MPI_INT, &message, MPI_STATUS_IGNORE);
  }
  return unused;
}

int main(int argc, char** argv) {
  int rank, value = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &value);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    pthread_t takers[threads];
    for (int index = 0; index < threads; ++index) pthread_create(takers + index, 0, take_work, 0);
    for (int index = 0; index < threads; ++index) pthread_join(takers[index], 0);
    MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else {
    MPI_Request last;
    MPI_Isend(&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &last);
    for (int count = 0; count < threads * rounds; ++count) {
      MPI_Ssend(&value, 1, MPI_INT, 0, work_tag, MPI_COMM_WORLD);
    }
    MPI_Wait(&last, MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}
