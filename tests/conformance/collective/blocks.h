// Buffers with one block of elements for each peer.
#pragma once

#include "driver/suite.h"

typedef struct {
  Buffer* buffer;
  void* data;
  int* counts;
  int* displacements;
} Blocks;

typedef Payload PayloadOfPeer(int peer);

// The case's count for each peer, back to back.
Blocks even_blocks(void);

// Peer p has uneven_count(p + shift) elements. The blocks lie in reverse, with gaps between them.
Blocks uneven_blocks(int shift);

// The case's count, half of it, or none.
int uneven_count(int index);

Blocks filled(Blocks blocks, PayloadOfPeer* payload);
void fill_block(Blocks blocks, int peer, Payload payload);

#define EXPECT_BLOCKS(blocks, payload) expect_blocks(THIS_LINE, blocks, payload)
void expect_blocks(Place place, Blocks blocks, PayloadOfPeer* payload);
