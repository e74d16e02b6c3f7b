// MPI_T returns its codes, and calls no error handler. The tests hold for any number of variables.
#include "driver/suite.h"

static void begin_tools(void) {
  int provided = UNSET;
  EXPECT_EQUAL(MPI_T_init_thread(MPI_THREAD_SINGLE, &provided), MPI_SUCCESS);
  EXPECT(provided >= MPI_THREAD_SINGLE && provided <= MPI_THREAD_MULTIPLE);
}

TEST(tools_control_variables, .on = WORLD_ONLY) {
  begin_tools();
  int end = UNSET;
  int value = 0;
  MPI_T_cvar_handle handle = MPI_T_CVAR_HANDLE_NULL;
  EXPECT_EQUAL(MPI_T_cvar_get_num(&end), MPI_SUCCESS);
  EXPECT(end >= 0);
  EXPECT_EQUAL(MPI_T_cvar_get_info(end, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
               MPI_T_ERR_INVALID_INDEX);
  EXPECT_EQUAL(MPI_T_cvar_get_index("no such name", &value), MPI_T_ERR_INVALID_NAME);
  EXPECT_EQUAL(MPI_T_cvar_handle_alloc(end, NULL, &handle, &value), MPI_T_ERR_INVALID_INDEX);
  EXPECT_EQUAL(MPI_T_cvar_read(handle, &value), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_cvar_write(handle, &value), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_cvar_handle_free(&handle), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_enum_get_info(MPI_T_ENUM_NULL, &value, NULL, NULL), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_enum_get_item(MPI_T_ENUM_NULL, 0, &value, NULL, NULL),
               MPI_T_ERR_INVALID_HANDLE);
  EXPECT_GIVES(MPI_T_ERR_INVALID_HANDLE, MPI_Error_class, MPI_T_ERR_INVALID_HANDLE);
  MPI_T_finalize();
}

TEST(tools_performance_variables, .on = WORLD_ONLY) {
  begin_tools();
  int end = UNSET;
  int value = 0;
  EXPECT_EQUAL(MPI_T_pvar_get_num(&end), MPI_SUCCESS);
  EXPECT(end >= 0);
  EXPECT_EQUAL(MPI_T_pvar_get_info(end, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                                   NULL, NULL),
               MPI_T_ERR_INVALID_INDEX);
  EXPECT_EQUAL(MPI_T_pvar_get_index("no such name", MPI_T_PVAR_CLASS_TIMER, &value),
               MPI_T_ERR_INVALID_NAME);

  MPI_T_pvar_session session = MPI_T_PVAR_SESSION_NULL;
  MPI_T_pvar_handle handle = MPI_T_PVAR_HANDLE_NULL;
  EXPECT_EQUAL(MPI_T_pvar_session_create(&session), MPI_SUCCESS);
  EXPECT_EQUAL(MPI_T_pvar_handle_alloc(session, end, NULL, &handle, &value),
               MPI_T_ERR_INVALID_INDEX);
  EXPECT_EQUAL(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES), MPI_SUCCESS);
  EXPECT_EQUAL(MPI_T_pvar_stop(session, MPI_T_PVAR_ALL_HANDLES), MPI_SUCCESS);
  EXPECT_EQUAL(MPI_T_pvar_reset(session, MPI_T_PVAR_ALL_HANDLES), MPI_SUCCESS);
  EXPECT_EQUAL(MPI_T_pvar_start(session, handle), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_pvar_read(session, handle, &value), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_pvar_readreset(session, handle, &value), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_pvar_write(session, handle, &value), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_pvar_handle_free(session, &handle), MPI_T_ERR_INVALID_HANDLE);
  EXPECT_EQUAL(MPI_T_pvar_session_free(&session), MPI_SUCCESS);
  EXPECT(session == MPI_T_PVAR_SESSION_NULL);
  EXPECT_EQUAL(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES), MPI_T_ERR_INVALID_SESSION);
  MPI_T_finalize();
}

TEST(tools_categories, .on = WORLD_ONLY) {
  begin_tools();
  int end = UNSET;
  int value = 0;
  EXPECT_EQUAL(MPI_T_category_get_num(&end), MPI_SUCCESS);
  EXPECT(end >= 0);
  EXPECT_EQUAL(MPI_T_category_get_info(end, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
               MPI_T_ERR_INVALID_INDEX);
  EXPECT_EQUAL(MPI_T_category_get_index("no such name", &value), MPI_T_ERR_INVALID_NAME);
  EXPECT_EQUAL(MPI_T_category_get_cvars(end, 1, &value), MPI_T_ERR_INVALID_INDEX);
  EXPECT_EQUAL(MPI_T_category_get_pvars(end, 1, &value), MPI_T_ERR_INVALID_INDEX);
  EXPECT_EQUAL(MPI_T_category_get_categories(end, 1, &value), MPI_T_ERR_INVALID_INDEX);
  EXPECT_EQUAL(MPI_T_category_changed(&value), MPI_SUCCESS);
  int later = UNSET;
  MPI_T_category_changed(&later);
  EXPECT_EQUAL(later, value);
  MPI_T_finalize();
}
