// Each class is its own code and has a text of its own.
#include <string.h>

#include "driver/suite.h"

TEST(error_classes, .on = WORLD_ONLY) {
  const int classes[] = {MPI_SUCCESS,
                         MPI_ERR_BUFFER,
                         MPI_ERR_COUNT,
                         MPI_ERR_TYPE,
                         MPI_ERR_TAG,
                         MPI_ERR_COMM,
                         MPI_ERR_RANK,
                         MPI_ERR_REQUEST,
                         MPI_ERR_ROOT,
                         MPI_ERR_GROUP,
                         MPI_ERR_OP,
                         MPI_ERR_TOPOLOGY,
                         MPI_ERR_DIMS,
                         MPI_ERR_ARG,
                         MPI_ERR_UNKNOWN,
                         MPI_ERR_TRUNCATE,
                         MPI_ERR_OTHER,
                         MPI_ERR_INTERN,
                         MPI_ERR_IN_STATUS,
                         MPI_ERR_PENDING,
                         MPI_ERR_KEYVAL,
                         MPI_ERR_NO_MEM,
                         MPI_ERR_BASE,
                         MPI_ERR_INFO_KEY,
                         MPI_ERR_INFO_VALUE,
                         MPI_ERR_INFO_NOKEY,
                         MPI_ERR_SPAWN,
                         MPI_ERR_PORT,
                         MPI_ERR_SERVICE,
                         MPI_ERR_NAME,
                         MPI_ERR_WIN,
                         MPI_ERR_SIZE,
                         MPI_ERR_DISP,
                         MPI_ERR_INFO,
                         MPI_ERR_LOCKTYPE,
                         MPI_ERR_ASSERT,
                         MPI_ERR_RMA_CONFLICT,
                         MPI_ERR_RMA_SYNC,
                         MPI_ERR_FILE,
                         MPI_ERR_NOT_SAME,
                         MPI_ERR_AMODE,
                         MPI_ERR_UNSUPPORTED_DATAREP,
                         MPI_ERR_UNSUPPORTED_OPERATION,
                         MPI_ERR_NO_SUCH_FILE,
                         MPI_ERR_FILE_EXISTS,
                         MPI_ERR_BAD_FILE,
                         MPI_ERR_ACCESS,
                         MPI_ERR_NO_SPACE,
                         MPI_ERR_QUOTA,
                         MPI_ERR_READ_ONLY,
                         MPI_ERR_FILE_IN_USE,
                         MPI_ERR_DUP_DATAREP,
                         MPI_ERR_CONVERSION,
                         MPI_ERR_IO};
  char(*texts)[MPI_MAX_ERROR_STRING] = scratch(LENGTH(classes) * sizeof *texts);
  for (int i = 0; i < LENGTH(classes); ++i) {
    EXPECT_GIVES(classes[i], MPI_Error_class, classes[i]);
    int length = UNSET;
    MPI_Error_string(classes[i], texts[i], &length);
    EXPECT(length > 0 && length == (int)strlen(texts[i]));
    for (int j = 0; j < i; ++j) {
      if (strcmp(texts[i], texts[j]) == 0) FAIL("two classes read '%s'", texts[i]);
    }
  }
}
