#include "one_sided/windows.h"

static void on_window_error(MPI_Win* window, int* code, ...) {
  (void)window;
  fail_on_mpi_error(*code);
}

void watch_window(MPI_Win window, int flavor) {
  MPI_Errhandler handler;
  MPI_Win_create_errhandler(on_window_error, &handler);
  MPI_Win_set_errhandler(window, handler);
  MPI_Errhandler_free(&handler);
  int* value;
  int is_set;
  MPI_Win_get_attr(window, MPI_WIN_CREATE_FLAVOR, &value, &is_set);
  EXPECT(is_set && *value == flavor);
  MPI_Win_get_attr(window, MPI_WIN_MODEL, &value, &is_set);
  EXPECT(is_set && (*value == MPI_WIN_UNIFIED || *value == MPI_WIN_SEPARATE));
}

MPI_Win create_window(void* memory, MPI_Aint bytes, int unit) {
  MPI_Win window;
  MPI_Win_create(memory, bytes, unit, MPI_INFO_NULL, here.comm, &window);
  watch_window(window, MPI_WIN_FLAVOR_CREATE);
  return window;
}

void complete_everywhere(MPI_Win window) {
  MPI_Win_flush_all(window);
  MPI_Barrier(here.comm);
  MPI_Win_sync(window);
}

void free_window(MPI_Win window) {
  MPI_Win_free(&window);
  EXPECT(window == MPI_WIN_NULL);
}

MPI_Win expose(Buffer* buffer) { return create_window(buffer->memory, (MPI_Aint)buffer->bytes, 1); }

MPI_Aint displacement_of(const Buffer* buffer, int index) {
  return (Byte*)element(buffer, index) - buffer->memory;
}

void put_all(Buffer* from, int target, MPI_Win window) {
  MPI_Put(from->data, here.count, here.type, target, displacement_of(from, 0), here.count,
          here.type, window);
}

void get_all(Buffer* into, int target, MPI_Win window) {
  MPI_Get(into->data, here.count, here.type, target, displacement_of(into, 0), here.count,
          here.type, window);
}

MPI_Group group_of_rank(int rank) {
  MPI_Group all;
  MPI_Group one;
  MPI_Comm_group(here.comm, &all);
  MPI_Group_incl(all, 1, &rank, &one);
  MPI_Group_free(&all);
  return one;
}
