// Errors on files return by default. MPI_FILE_NULL's handler serves opening, and new files get it.
#include "io/files.h"

static int file_errors_handled;
static int handled_file_code;

static void note_file_error(MPI_File* file, int* code, ...) {
  (void)file;
  ++file_errors_handled;
  handled_file_code = *code;
}

TEST(file_handlers, .on = WORLD_ONLY) {
  MPI_Errhandler handler;
  MPI_File_get_errhandler(MPI_FILE_NULL, &handler);
  EXPECT(handler == MPI_ERRORS_RETURN);
  MPI_Errhandler_free(&handler);
  MPI_File_create_errhandler(note_file_error, &handler);
  MPI_File_set_errhandler(MPI_FILE_NULL, handler);
  MPI_Errhandler_free(&handler);

  MPI_File file;
  const char* path = temporary_path("handled");
  MPI_File_open(here.comm, path, MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  EXPECT_EQUAL(file_errors_handled, 1);
  EXPECT_ERROR(MPI_ERR_NO_SUCH_FILE, handled_file_code);

  MPI_Barrier(here.comm);
  MPI_File_open(here.comm, path, MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE,
                MPI_INFO_NULL, &file);
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_RETURN);
  MPI_File_call_errhandler(file, MPI_ERR_IO);
  EXPECT(file_errors_handled == 2 && handled_file_code == MPI_ERR_IO);
  close_file(file);
}
