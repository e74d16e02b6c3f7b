// Loads MPI late and privately, as an interpreter does. LIBRARY is MPI itself, or a module that has
// it as a dependency.   usage: opens_mpi LIBRARY
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { comm_world = 0x44000000 };  // MPICH's handle.

static void* library;

static void* function(const char* name) {
  void* address = library != NULL ? dlsym(library, name) : NULL;
  if (address != NULL) return address;
  fprintf(stderr, "%s\n", dlerror());
  exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  library = dlopen(argv[argc - 1], RTLD_NOW | RTLD_LOCAL);
  int size = 0, length = 0;
  char version[8192];
  ((int (*)(int*, char***))function("MPI_Init"))(NULL, NULL);
  ((int (*)(int, int*))function("MPI_Comm_size"))(comm_world, &size);
  ((int (*)(char*, int*))function("MPI_Get_library_version"))(version, &length);
  printf("%d ranks on %.6s\n", size, version);
  fflush(stdout);
  if (getenv("AFTER_INIT") != NULL && system(getenv("AFTER_INIT")) != 0) return EXIT_FAILURE;
  return ((int (*)(void))function("MPI_Finalize"))();
}
