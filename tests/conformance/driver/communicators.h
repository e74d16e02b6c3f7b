// The communicators that tests are crossed with.
#pragma once

#include <mpi.h>
#include <stdbool.h>

#include "driver/registry.h"

// World ranks: `size` of them, from `first` in steps of `step`, modulo the world's size.
typedef struct {
  int first;
  int step;
  int size;
} Members;

typedef struct {
  MPI_Comm comm;
  Members local;
  Members remote;  // empty in an intracommunicator
} Communicator;

typedef struct {
  const char* name;
  Communicator (*create)(void);
  bool is_inter;
} CommunicatorKind;

extern const CommunicatorKind communicator_kinds[];
extern const int communicator_kind_count;

bool kind_suits(const CommunicatorKind* kind, Suits suits);

// Describes the communicator in `here`, whose variant must be set.
void enter_communicator(const Communicator* communicator);

void free_communicator(Communicator* communicator);
