// A reduction for any datatype: it combines data byte by byte and leaves gaps alone. In half of the
// cases it commutes, and in the others the order of the ranks matters.
#pragma once

#include "driver/suite.h"

MPI_Op create_bytewise_op(void);
void free_op(MPI_Op op);

// `count` elements of the contributions of the first `peers` peers, reduced.
Payload reduction_of(int peers, int count);
