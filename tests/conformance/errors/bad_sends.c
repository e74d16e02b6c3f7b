// Each wrong argument, to each call that sends.
#include "point_to_point/modes.h"

typedef struct {
  int error_class;
  const void* data;
  int count;
  MPI_Datatype type;
  int destination;
  int tag;
  MPI_Comm comm;
} BadSend;

static void expect_refused(BadSend bad) {
  BlockingSend* const blocking[] = {MPI_Send, MPI_Ssend, MPI_Rsend, MPI_Bsend};
  RequestSend* const starting[] = {MPI_Isend,     MPI_Issend,     MPI_Irsend,     MPI_Ibsend,
                                   MPI_Send_init, MPI_Ssend_init, MPI_Rsend_init, MPI_Bsend_init};
  for (int i = 0; i < LENGTH(blocking); ++i) {
    EXPECT_ERROR(bad.error_class,
                 blocking[i](bad.data, bad.count, bad.type, bad.destination, bad.tag, bad.comm));
  }
  for (int i = 0; i < LENGTH(starting); ++i) {
    MPI_Request request;
    EXPECT_ERROR(bad.error_class, starting[i](bad.data, bad.count, bad.type, bad.destination,
                                              bad.tag, bad.comm, &request));
  }
  EXPECT_ERROR(bad.error_class,
               MPI_Sendrecv(bad.data, bad.count, bad.type, bad.destination, bad.tag, NULL, 0,
                            MPI_INT, MPI_PROC_NULL, 0, bad.comm, MPI_STATUS_IGNORE));
}

TEST(bad_sends, .on = ANY, .errors_return = true) {
  int data[2] = {0};
  MPI_Datatype uncommitted;
  MPI_Type_contiguous(2, MPI_INT, &uncommitted);
  const BadSend sends[] = {
      {MPI_ERR_BUFFER, NULL, 1, MPI_INT, 0, 0, here.comm},
      {MPI_ERR_COUNT, data, -1, MPI_INT, 0, 0, here.comm},
      {MPI_ERR_TYPE, data, 1, MPI_DATATYPE_NULL, 0, 0, here.comm},
      {MPI_ERR_TYPE, data, 1, uncommitted, 0, 0, here.comm},
      {MPI_ERR_RANK, data, 1, MPI_INT, here.peers, 0, here.comm},
      {MPI_ERR_RANK, data, 1, MPI_INT, MPI_ANY_SOURCE, 0, here.comm},
      {MPI_ERR_TAG, data, 1, MPI_INT, 0, MPI_ANY_TAG, here.comm},
      {MPI_ERR_COMM, data, 1, MPI_INT, 0, 0, MPI_COMM_NULL},
  };
  for (int i = 0; i < LENGTH(sends); ++i) expect_refused(sends[i]);
  MPI_Type_free(&uncommitted);
}
