#pragma once

#include "driver/suite.h"

// A window on which any MPI error is a failure.
MPI_Win create_window(void* memory, MPI_Aint bytes, int unit);
void free_window(MPI_Win window);

// Makes errors on another window failures too, and checks what it says of itself.
void watch_window(MPI_Win window, int flavor);

// Under MPI_Win_lock_all on every rank: afterwards, loads see all accesses so far.
void complete_everywhere(MPI_Win window);

// A window on a buffer and its guard zones, in units of bytes.
MPI_Win expose(Buffer* buffer);

// Where an element lies in such a window.
MPI_Aint displacement_of(const Buffer* buffer, int index);

// Move the case's elements between a buffer and the start of a window that `expose` made.
void put_all(Buffer* from, int target, MPI_Win window);
void get_all(Buffer* into, int target, MPI_Win window);

// The group of one rank of the case's communicator.
MPI_Group group_of_rank(int rank);
