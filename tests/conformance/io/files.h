#pragma once

#include "driver/folder.h"
#include "driver/suite.h"

// A new file for reading and writing that vanishes when closed. Any MPI error on it is a failure.
MPI_File open_scratch_file(void);
MPI_File open_file(const char* path, int mode);
void close_file(MPI_File file);

// The ways to read and write. Each comes with explicit offsets, own pointers and the shared one.
typedef enum { BLOCKING, NONBLOCKING, COLLECTIVE, SPLIT_COLLECTIVE } Manner;

// The case's manner. Each meets every type and every count.
Manner manner(void);

// Lets each rank see what the others wrote.
void share_writes(MPI_File file);

// Where the file has a rank's block of the case's elements, in bytes.
MPI_Offset block_offset(int rank);

// Reads the scratch file without MPI, and compares it with the blocks of all ranks in order.
#define EXPECT_BLOCKS_ON_DISK() expect_blocks_on_disk(THIS_LINE)
void expect_blocks_on_disk(Place place);

// Reads the scratch file without MPI. Checks that it has just this length.
const void* bytes_on_disk(size_t length);

// The status tells of the case's count and type.
#define EXPECT_ALL_MOVED(status) EXPECT_GIVES(here.count, MPI_Get_count, &(status), here.type)
