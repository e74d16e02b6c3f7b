#include "driver/buffer.h"

#include <string.h>

#include "driver/case.h"

// Wider than any layout reaches below its address or beyond its extent.
enum { GUARD_BYTES = 128 };

static Buffer* latest_buffer;
static int buffers_in_case;

Buffer* blank(int count) {
  Buffer* buffer = scratch(sizeof(Buffer));
  buffer->bytes = GUARD_BYTES + (size_t)count * here.layout->extent + GUARD_BYTES;
  buffer->memory = scratch(buffer->bytes);
  buffer->twin = scratch(buffer->bytes);
  buffer->data = buffer->memory + GUARD_BYTES;
  int filling = 1 + (here.world_rank * 16 + buffers_in_case++) % 251;
  memset(buffer->memory, filling, buffer->bytes);
  memset(buffer->twin, filling, buffer->bytes);
  buffer->earlier = latest_buffer;
  latest_buffer = buffer;
  return buffer;
}

Buffer* incoming(void) { return blank(here.count); }

Buffer* outgoing(Payload payload) {
  Buffer* buffer = blank(here.count);
  fill(buffer, 0, here.count, payload);
  return buffer;
}

void* element(const Buffer* buffer, int index) {
  return (Byte*)buffer->data + (ptrdiff_t)index * here.layout->extent;
}

static void lay_out(Byte* image, int first, int count, Payload payload) {
  const Layout* layout = here.layout;
  Byte* origin = image + GUARD_BYTES + (ptrdiff_t)first * layout->extent;
  if (layout->runs[0].length == layout->extent) {
    memcpy(origin + layout->runs[0].offset, payload, payload_bytes(count));
    return;
  }
  for (int i = 0; i < count; ++i, origin += layout->extent) {
    for (const Run* run = layout->runs; run->length; ++run) {
      memcpy(origin + run->offset, payload, run->length);
      payload += run->length;
    }
  }
}

void predict(Buffer* buffer, int first, int count, Payload payload) {
  lay_out(buffer->twin, first, count, payload);
}

void fill(Buffer* buffer, int first, int count, Payload payload) {
  lay_out(buffer->memory, first, count, payload);
  predict(buffer, first, count, payload);
}

// Bytes are numbered from `origin`.
static bool expect_same(Place place, const Byte* actual, const Byte* expected, size_t length,
                        int origin) {
  if (memcmp(actual, expected, length) == 0) return true;
  ptrdiff_t byte = 0;
  while (actual[byte] == expected[byte]) ++byte;
  fail(place, "byte %td is 0x%02x, not 0x%02x", byte - origin, actual[byte], expected[byte]);
  return false;
}

void expect_as_predicted(Place place, Buffer* buffer) {
  if (expect_same(place, buffer->memory, buffer->twin, buffer->bytes, GUARD_BYTES)) return;
  memcpy(buffer->twin, buffer->memory, buffer->bytes);  // report it once
}

void expect_payload(Place place, const Byte* bytes, Payload payload) {
  expect_same(place, bytes, payload, payload_bytes(here.count), 0);
}

void expect_holds(Place place, Buffer* buffer, Payload payload) {
  predict(buffer, 0, here.count, payload);
  expect_as_predicted(place, buffer);
}

void retire_buffers(void) {
  for (; latest_buffer; latest_buffer = latest_buffer->earlier) EXPECT_AS_PREDICTED(latest_buffer);
  buffers_in_case = 0;
}
