#include "collective/reductions.h"

#include <string.h>

static bool op_commutes(void) { return here.variant / 3 % 2; }

// Reads a byte as the map x -> ax + b modulo 16, with a odd. Composing maps is associative.
static Byte compose_maps(unsigned left, unsigned right) {
  unsigned factor = left >> 4 | 1;
  return (Byte)(factor * (right >> 4 | 1) << 4 | ((factor * right + left) & 15));
}

static void combine_bytes(const Byte* left, Byte* right, size_t length, bool commutes) {
  if (commutes) {
    for (size_t i = 0; i < length; ++i) right[i] += left[i];
  } else {
    for (size_t i = 0; i < length; ++i) right[i] = compose_maps(left[i], right[i]);
  }
}

static void combine_elements(void* in, void* in_out, int* count, MPI_Datatype* type) {
  EXPECT(*type == here.type);
  bool commutes = op_commutes();
  for (int i = 0; i < *count; ++i) {
    for (const Run* run = here.layout->runs; run->length; ++run) {
      ptrdiff_t offset = (ptrdiff_t)i * here.layout->extent + run->offset;
      combine_bytes((Byte*)in + offset, (Byte*)in_out + offset, run->length, commutes);
    }
  }
}

MPI_Op create_bytewise_op(void) {
  MPI_Op op;
  MPI_Op_create(combine_elements, op_commutes(), &op);
  EXPECT_GIVES(op_commutes(), MPI_Op_commutative, op);
  return op;
}

void free_op(MPI_Op op) {
  MPI_Op_free(&op);
  EXPECT(op == MPI_OP_NULL);
}

Payload reduction_of(int peers, int count) {
  size_t length = payload_bytes(count);
  Byte* result = memcpy(scratch(length), contribution_of(peers - 1), length);
  for (int peer = peers - 2; peer >= 0; --peer) {
    combine_bytes(contribution_of(peer), result, length, op_commutes());
  }
  return result;
}
