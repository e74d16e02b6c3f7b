# TACO is all headers, so that it goes with any MPI. They lie beside mpi.h for `mpisim cxx`.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include include/*.h)
foreach(header ${headers})
  configure_file(include/${header} ${MPISIM_INCLUDE_DIR}/${header} COPYONLY)
endforeach()
