// Memory for elements of the case's type, between two guard zones. Each buffer has a twin that
// holds what it should hold. A check compares every byte of the two, and the driver checks all
// buffers again when the case ends, which catches changed send buffers and late writes.
#pragma once

#include "driver/expect.h"
#include "driver/payload.h"

typedef struct Buffer {
  void* data;  // the address to give to MPI

  Byte* memory;
  Byte* twin;
  size_t bytes;
  struct Buffer* earlier;
} Buffer;

// The case's count of elements, holding a payload or waiting for one.
Buffer* outgoing(Payload payload);
Buffer* incoming(void);

// Any count of elements. Its filling differs from that of other buffers, so copied gaps show.
Buffer* blank(int count);

void* element(const Buffer* buffer, int index);

// Writes `count` elements from `first` on.
void fill(Buffer* buffer, int first, int count, Payload payload);

// Notes that MPI is to write them.
void predict(Buffer* buffer, int first, int count, Payload payload);

#define EXPECT_AS_PREDICTED(buffer) expect_as_predicted(THIS_LINE, buffer)
#define EXPECT_HOLDS(buffer, payload) expect_holds(THIS_LINE, buffer, payload)

void expect_as_predicted(Place place, Buffer* buffer);
void expect_holds(Place place, Buffer* buffer, Payload payload);

// Checks memory that holds the case's elements without gaps.
#define EXPECT_PAYLOAD(bytes, payload) expect_payload(THIS_LINE, bytes, payload)
void expect_payload(Place place, const Byte* bytes, Payload payload);

// For the driver, at the end of a case.
void retire_buffers(void);
