// A case is one test on one communicator, with one datatype and one count.
#pragma once

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>

#include "driver/layouts.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

// The ranks and sizes are worked out by the suite, never asked of the communicator under test.
typedef struct {
  int world_rank;
  int world_size;

  MPI_Comm comm;
  bool is_inter;
  int rank;
  int size;
  const int* members;  // the world ranks of the local group
  int peers;           // how many ranks a message can go to: the remote group, or the local one
  const int* peer_members;

  // Neighbours on a ring of peers. Ranks without a counterpart in a smaller remote group have none.
  int next;
  int previous;

  // Rooted collectives. The root changes from case to case, and on an intercommunicator so does
  // its side. Leaves are the ranks that the root exchanges data with.
  int root;  // the argument to pass, which may be MPI_ROOT or MPI_PROC_NULL
  bool is_root;
  bool is_leaf;

  const Layout* layout;
  MPI_Datatype type;
  int count;

  int variant;  // tells a test's cases apart, the same whatever else is selected
} Case;

// The running case.
extern Case here;

// Zeroed memory that lasts until the case ends.
void* scratch(size_t bytes);
void release_scratch(void);

// Returns once the next rank of the ring has got to its own call.
void await_next(void);
