# TACO is all headers, so that it goes with any MPI. They lie beside mpi.h for `mpisim cxx`.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include include/*.h)
foreach(header ${headers})
  configure_file(include/${header} ${MPISIM_INCLUDE_DIR}/${header} COPYONLY)
endforeach()

# Never built. It gives clang-tidy the commands by which to check the examples, and so the headers.
file(GLOB examples CONFIGURE_DEPENDS examples/*.cpp)
add_library(taco_examples OBJECT EXCLUDE_FROM_ALL ${examples})
target_include_directories(taco_examples PRIVATE include)
target_include_directories(taco_examples SYSTEM PRIVATE ${MPISIM_INCLUDE_DIR})
set_target_properties(taco_examples PROPERTIES UNITY_BUILD OFF)
