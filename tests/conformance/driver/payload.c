#include "driver/payload.h"

#include <stdint.h>
#include <stdlib.h>

#include "driver/case.h"

// A payload is a window on one stretch of noise, and starts at one of a prime number of places.
enum { NOISE_STARTS = 65521, LONGEST_PAYLOAD = 80 * 1024, SLACK_PER_RANK = 256, EVERYONE = -1 };

static Byte* noise;

void create_noise(void) {
  size_t length = NOISE_STARTS + LONGEST_PAYLOAD + (size_t)SLACK_PER_RANK * here.world_size;
  noise = malloc(length);
  uint64_t state = 1;
  for (size_t i = 0; i < length; ++i) {
    state = state * 6364136223846793005U + 1442695040888963407U;  // Knuth's MMIX generator
    noise[i] = (Byte)(state >> 56);
  }
}

void free_noise(void) { free(noise); }

static Payload payload_between(int sender, int receiver) {
  long long way = (long long)sender * (here.world_size + 1) + receiver + 1;
  return noise + (way * 257 + here.variant * 7919LL) % NOISE_STARTS;
}

Payload message_to(int peer) { return payload_between(here.world_rank, here.peer_members[peer]); }
Payload message_from(int peer) { return payload_between(here.peer_members[peer], here.world_rank); }
Payload contribution(void) { return payload_between(here.world_rank, EVERYONE); }
Payload contribution_of(int peer) { return payload_between(here.peer_members[peer], EVERYONE); }
Payload nth(int n, Payload payload) { return payload + n; }

size_t payload_bytes(int count) { return (size_t)count * layout_size(here.layout); }
