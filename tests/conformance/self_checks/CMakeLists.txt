# Checks of the suite itself: that it notices faults, calls every function, and passes on MPICH.

add_custom_command(OUTPUT counting_tool.c
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${python_path}
          ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/counting_tool.py
          ${MPISIM_INCLUDE_DIR}/mpi.h counting_tool.c
  DEPENDS counting_tool.py counting_tool.c.in ${MPISIM_INCLUDE_DIR}/mpi.h mpisim_bindings)
add_library(counting_tool_objects OBJECT counting_tool.c)
target_compile_options(counting_tool_objects PRIVATE -O0)
target_link_libraries(counting_tool_objects PUBLIC mpisim_mpi)
set_target_properties(counting_tool_objects PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(counting_tool MODULE)
target_link_libraries(counting_tool PRIVATE counting_tool_objects)
add_executable(conformance_counted)
target_link_libraries(conformance_counted PRIVATE conformance_objects counting_tool_objects)
add_library(faulty_mpi MODULE faulty_mpi.c)
target_link_libraries(faulty_mpi PRIVATE mpisim_mpi)
set_target_properties(counting_tool faulty_mpi conformance_counted PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} INSTALL_RPATH ${MPISIM_LIBRARY_DIR})
add_dependencies(tests counting_tool conformance_counted faulty_mpi)

conformance_test(driver ${MPISIM_PYTEST} -q ${CMAKE_CURRENT_SOURCE_DIR}/test_driver.py)
conformance_test(profiling ${MPISIM_PYTEST} -q ${CMAKE_CURRENT_SOURCE_DIR}/test_profiling.py)

pkg_check_modules(MPICH QUIET IMPORTED_TARGET mpich)
find_program(MPISIM_MPICH_LAUNCHER mpiexec.mpich)
if(MPICH_FOUND AND MPISIM_MPICH_LAUNCHER AND NOT MPISIM_SANITIZE)
  add_executable(conformance_on_mpich)
  conformance_sources(conformance_on_mpich ${main_sources} io/*.c one_sided/*.c errors/*/*.c)
  target_link_libraries(conformance_on_mpich PRIVATE PkgConfig::MPICH)
  # It declares MPI_Status_f2f08 and MPI_Status_f082f, but does not define them.
  target_compile_definitions(conformance_on_mpich PRIVATE LACKS_F08_STATUSES)
  # Our library has MPICH's name too, and must not be found.
  set_target_properties(conformance_on_mpich PROPERTIES INSTALL_RPATH "" EXPORT_COMPILE_COMMANDS OFF)
  conformance_test(mpich ${MPISIM_PYTEST} -q ${CMAKE_CURRENT_SOURCE_DIR}/test_on_mpich.py)
  set_tests_properties(conformance.mpich PROPERTIES PROCESSORS 2)  # MPICH busy-polls.
endif()
