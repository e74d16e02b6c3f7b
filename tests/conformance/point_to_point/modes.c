#include "point_to_point/modes.h"

static void* attached_room;
static int attached_bytes;

void attach_room_for(int messages) {
  int packed;
  MPI_Pack_size(here.count, here.type, here.comm, &packed);
  attached_bytes = messages * (packed + MPI_BSEND_OVERHEAD);
  attached_room = scratch(attached_bytes);
  MPI_Buffer_attach(attached_room, attached_bytes);
}

void detach_room(void) {
  void* room = NULL;
  EXPECT_GIVES(attached_bytes, MPI_Buffer_detach, &room);
  EXPECT(room == attached_room);
}

MPI_Request start_receive(Buffer* buffer, int tag) {
  MPI_Request request;
  MPI_Irecv(buffer->data, here.count, here.type, here.previous, tag, here.comm, &request);
  return request;
}

MPI_Request start_send(Payload payload, int tag) {
  MPI_Request request;
  MPI_Isend(outgoing(payload)->data, here.count, here.type, here.next, tag, here.comm, &request);
  return request;
}

Payload to_next(int tag) { return nth(tag % 256, message_to(here.next)); }
Payload from_previous(int tag) { return nth(tag % 256, message_from(here.previous)); }

void expect_to_receive(Place place, int tag) {
  Buffer* received = incoming();
  MPI_Status status;
  MPI_Recv(received->data, here.count, here.type, here.previous, tag, here.comm, &status);
  expect_status(place, &status, here.previous, tag);
  expect_holds(place, received, from_previous(tag));
}

void finish(MPI_Request request) { MPI_Wait(&request, MPI_STATUS_IGNORE); }
