#include "driver/suite.h"

typedef struct {
  int queries;
  int frees;
  int cancels;
  bool complete_when_cancelled;
} Chore;

static int query_chore(void* state, MPI_Status* status) {
  Chore* chore = state;
  ++chore->queries;
  status->MPI_SOURCE = 3;
  status->MPI_TAG = 4;
  MPI_Status_set_elements(status, MPI_INT, 1);
  MPI_Status_set_cancelled(status, chore->cancels > 0);
  return MPI_SUCCESS;
}

static int free_chore(void* state) {
  ++((Chore*)state)->frees;
  return MPI_SUCCESS;
}

static int cancel_chore(void* state, int complete) {
  Chore* chore = state;
  ++chore->cancels;
  chore->complete_when_cancelled = complete;
  return MPI_SUCCESS;
}

static MPI_Request start_chore(Chore* chore) {
  MPI_Request request;
  *chore = (Chore){0};
  MPI_Grequest_start(query_chore, free_chore, cancel_chore, chore, &request);
  return request;
}

TEST(generalized_requests, .on = WORLD_ONLY) {
  Chore chore;
  MPI_Status status;
  int done = UNSET;
  MPI_Request request = start_chore(&chore);
  MPI_Test(&request, &done, &status);
  EXPECT(!done && chore.queries == 0);
  MPI_Grequest_complete(request);
  MPI_Wait(&request, &status);
  EXPECT(request == MPI_REQUEST_NULL && chore.queries == 1 && chore.frees == 1);
  EXPECT_STATUS(status, 3, 4);
  EXPECT_GIVES(false, MPI_Test_cancelled, &status);

  request = start_chore(&chore);
  MPI_Cancel(&request);
  EXPECT(chore.cancels == 1 && !chore.complete_when_cancelled);
  MPI_Grequest_complete(request);
  MPI_Waitall(1, &request, &status);
  EXPECT_GIVES(true, MPI_Test_cancelled, &status);

  request = start_chore(&chore);
  MPI_Grequest_complete(request);
  MPI_Request_free(&request);
  EXPECT(chore.queries == 0 && chore.frees == 1);
}
