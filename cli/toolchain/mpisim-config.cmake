# find_package(mpisim) gives:
#   mpisim::mpi     the MPI library, for C, C++ and Fortran
#   mpisim::mpisim  the command, as in add_test(NAME heat COMMAND mpisim::mpisim run $<TARGET_FILE:heat>)
if(TARGET mpisim::mpi)
  return()
endif()

# The real path, since /lib is a link to /usr/lib on many systems.
get_filename_component(_mpisim_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_mpisim_prefix "${_mpisim_prefix}/../../.." ABSOLUTE)

add_library(mpisim::mpi SHARED IMPORTED)
set_target_properties(mpisim::mpi PROPERTIES
  IMPORTED_LOCATION "${_mpisim_prefix}/lib/mpisim/libmpisim.so"
  IMPORTED_SONAME libmpisim.so
  INTERFACE_INCLUDE_DIRECTORIES "${_mpisim_prefix}/include/mpisim"
  INTERFACE_COMPILE_OPTIONS
    "-fstack-clash-protection;$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-fallow-argument-mismatch>")

add_executable(mpisim::mpisim IMPORTED)
set_target_properties(mpisim::mpisim PROPERTIES IMPORTED_LOCATION "${_mpisim_prefix}/bin/mpisim")

unset(_mpisim_prefix)
