// What the tests of the four send modes share.
#pragma once

#include "driver/suite.h"

enum { TAG = 17, SEND_MODES = 4 };

typedef int BlockingSend(const void*, int, MPI_Datatype, int, int, MPI_Comm);
typedef int RequestSend(const void*, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request*);

// Attaches just the room that the standard asks for this many of the case's messages.
void attach_room_for(int messages);
void detach_room(void);

// Start a message of the case's type and count on the ring.
MPI_Request start_receive(Buffer* buffer, int tag);
MPI_Request start_send(Payload payload, int tag);

// The payloads of the ring's message with this tag.
Payload to_next(int tag);
Payload from_previous(int tag);

// Receives that message and checks it.
#define EXPECT_TO_RECEIVE(tag) expect_to_receive(THIS_LINE, tag)
void expect_to_receive(Place place, int tag);

void finish(MPI_Request request);
