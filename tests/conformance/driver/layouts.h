// The datatypes that tests are crossed with, each beside a description of where its bytes lie.
// The descriptions are written out by hand, so that no check relies on MPI's account of a type.
#pragma once

#include <mpi.h>

typedef struct {
  int offset;
  int length;
} Run;

typedef struct {
  const char* name;
  MPI_Datatype predefined;          // for a basic type
  MPI_Datatype (*construct)(void);  // for a derived one
  int lower_bound;
  int extent;
  Run runs[8];  // in the order of the type map, up to the first empty one
  int basic_elements;
  MPI_Datatype made_of;  // its only basic type, or MPI_DATATYPE_NULL for a mixture
} Layout;

extern const Layout layouts[];
extern const int layout_count;

// Bytes of data in one element.
int layout_size(const Layout* layout);

// The bytes from the first to the last of one element.
Run layout_span(const Layout* layout);

MPI_Datatype commit_layout(const Layout* layout);
void free_layout(const Layout* layout, MPI_Datatype type);
