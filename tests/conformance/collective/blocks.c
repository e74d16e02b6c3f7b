#include "collective/blocks.h"

static Blocks room_for_blocks(int stride) {
  Buffer* buffer = blank(here.peers * stride);
  size_t list_bytes = here.peers * sizeof(int);
  return (Blocks){buffer, buffer->data, scratch(list_bytes), scratch(list_bytes)};
}

Blocks even_blocks(void) {
  Blocks blocks = room_for_blocks(here.count);
  for (int peer = 0; peer < here.peers; ++peer) {
    blocks.counts[peer] = here.count;
    blocks.displacements[peer] = peer * here.count;
  }
  return blocks;
}

int uneven_count(int index) {
  const int counts[] = {here.count, (here.count + 1) / 2, here.count, 0};
  return counts[index % LENGTH(counts)];
}

Blocks uneven_blocks(int shift) {
  Blocks blocks = room_for_blocks(here.count + 1);
  for (int peer = 0; peer < here.peers; ++peer) {
    blocks.counts[peer] = uneven_count(peer + shift);
    blocks.displacements[peer] = (here.peers - 1 - peer) * (here.count + 1);
  }
  return blocks;
}

void fill_block(Blocks blocks, int peer, Payload payload) {
  fill(blocks.buffer, blocks.displacements[peer], blocks.counts[peer], payload);
}

Blocks filled(Blocks blocks, PayloadOfPeer* payload) {
  for (int peer = 0; peer < here.peers; ++peer) fill_block(blocks, peer, payload(peer));
  return blocks;
}

void expect_blocks(Place place, Blocks blocks, PayloadOfPeer* payload) {
  for (int peer = 0; peer < here.peers; ++peer) {
    predict(blocks.buffer, blocks.displacements[peer], blocks.counts[peer], payload(peer));
  }
  expect_as_predicted(place, blocks.buffer);
}
