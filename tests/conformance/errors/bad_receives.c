#include "driver/suite.h"

static void expect_receive_refused(int error_class, void* data, int count, MPI_Datatype type,
                                   int source, int tag, MPI_Comm comm) {
  MPI_Request request;
  MPI_Status status;
  EXPECT_ERROR(error_class, MPI_Recv(data, count, type, source, tag, comm, &status));
  EXPECT_ERROR(error_class, MPI_Irecv(data, count, type, source, tag, comm, &request));
  EXPECT_ERROR(error_class, MPI_Recv_init(data, count, type, source, tag, comm, &request));
  EXPECT_ERROR(error_class,
               MPI_Sendrecv_replace(data, count, type, 0, 0, source, tag, comm, &status));
}

TEST(bad_receives, .on = ANY, .errors_return = true) {
  int data;
  expect_receive_refused(MPI_ERR_BUFFER, NULL, 1, MPI_INT, 0, 0, here.comm);
  expect_receive_refused(MPI_ERR_COUNT, &data, -1, MPI_INT, 0, 0, here.comm);
  expect_receive_refused(MPI_ERR_TYPE, &data, 1, MPI_DATATYPE_NULL, 0, 0, here.comm);
  expect_receive_refused(MPI_ERR_RANK, &data, 1, MPI_INT, here.peers, 0, here.comm);
  expect_receive_refused(MPI_ERR_TAG, &data, 1, MPI_INT, 0, -77, here.comm);
  expect_receive_refused(MPI_ERR_COMM, &data, 1, MPI_INT, 0, 0, MPI_COMM_NULL);

  MPI_Status status;
  EXPECT_ERROR(MPI_ERR_RANK, MPI_Probe(here.peers, 0, here.comm, &status));
  EXPECT_ERROR(MPI_ERR_TAG, MPI_Iprobe(0, -77, here.comm, &data, &status));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Iprobe(0, 0, here.comm, NULL, &status));
  EXPECT_ERROR(MPI_ERR_ARG, MPI_Irecv(&data, 1, MPI_INT, 0, 0, here.comm, NULL));
}
