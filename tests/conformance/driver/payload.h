// What messages hold: noise that depends on the sender, the receiver and the case, and that every
// rank can work out for itself.
#pragma once

#include <stddef.h>

typedef unsigned char Byte;

// Data without gaps, somewhat longer than the largest count needs.
typedef const Byte* Payload;

// Between this rank and one peer.
Payload message_to(int peer);
Payload message_from(int peer);

// The same for every receiver.
Payload contribution(void);
Payload contribution_of(int peer);

// Further payloads on the same way, for n below 256.
Payload nth(int n, Payload payload);

// The length of this many elements of the case's type.
size_t payload_bytes(int count);

void create_noise(void);
void free_noise(void);
