// Copies may be under way together. Each has the attributes of the moment at which it was begun.
#include "attribute/callbacks.h"
#include "communicator/peers.h"

TEST(nonblocking_duplication, .on = ANY) {
  static char values[2];
  int key;
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  MPI_Comm copies[2];
  MPI_Request requests[2];
  for (int i = 0; i < 2; ++i) {
    MPI_Comm_set_attr(here.comm, key, &values[i]);
    MPI_Comm_idup(here.comm, &copies[i], &requests[i]);
  }
  MPI_Comm_delete_attr(here.comm, key);
  MPI_Status statuses[2];
  MPI_Waitall(2, requests, statuses);

  const int sent[] = {1, 2};
  int received[] = {2, 1};
  for (int i = 0; i < 2; ++i)
    MPI_Isend(&sent[i], 1, MPI_INT, here.next, 0, copies[i], &requests[i]);
  for (int i = 1; i >= 0; --i) {
    MPI_Recv(&received[i], 1, MPI_INT, here.previous, 0, copies[i], MPI_STATUS_IGNORE);
  }
  MPI_Waitall(2, requests, statuses);
  if (here.previous != MPI_PROC_NULL) EXPECT_INTS(received, 1, 2);

  for (int i = 0; i < 2; ++i) {
    EXPECT_GIVES(MPI_CONGRUENT, MPI_Comm_compare, here.comm, copies[i]);
    EXPECT_ATTRIBUTE(&values[i], MPI_Comm_get_attr, copies[i], key);
    EXPECT_PEERS(copies[i], peers_every(1, 0));
  }
  MPI_Comm_free_keyval(&key);
}
