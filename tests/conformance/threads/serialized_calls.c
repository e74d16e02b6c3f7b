// One thread starts a message, a second completes it, and the main thread carries on.
#include <pthread.h>

#include "driver/suite.h"

typedef struct {
  Buffer* received;
  MPI_Request requests[2];
} Relay;

static void expect_main_thread(bool expected) {
  int is_main = UNSET;
  MPI_Is_thread_main(&is_main);
  EXPECT_EQUAL(is_main, expected);
}

static void* start_relay(void* state) {
  Relay* relay = state;
  expect_main_thread(false);
  MPI_Irecv(relay->received->data, here.count, here.type, here.previous, 0, here.comm,
            &relay->requests[0]);
  MPI_Isend(outgoing(message_to(here.next))->data, here.count, here.type, here.next, 0, here.comm,
            &relay->requests[1]);
  return NULL;
}

static void* finish_relay(void* state) {
  MPI_Status statuses[2];
  MPI_Waitall(2, ((Relay*)state)->requests, statuses);
  EXPECT_STATUS(statuses[0], here.previous, 0);
  return NULL;
}

static void run_on_new_thread(void* (*work)(void*), Relay* relay) {
  pthread_t thread;
  int error = pthread_create(&thread, NULL, work, relay);
  EXPECT_EQUAL(error, 0);
  if (!error) pthread_join(thread, NULL);
}

TEST(serialized_calls, .on = RING, .with_data = true) {
  Relay relay = {incoming()};
  run_on_new_thread(start_relay, &relay);
  run_on_new_thread(finish_relay, &relay);
  expect_main_thread(true);
  EXPECT_HOLDS(relay.received, message_from(here.previous));
}
