# The library that programs load.
mpisim_library(mpisim_runtime SHARED SOURCES *.cpp PRIVATE mpisim_frontend)
set_target_properties(mpisim_runtime PROPERTIES
  OUTPUT_NAME mpisim LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(mpisim_runtime PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--no-undefined)

# What our own MPI programs link to: mpi.h and the library, and nothing else of ours.
add_library(mpisim_mpi INTERFACE)
target_include_directories(mpisim_mpi INTERFACE ${MPISIM_INCLUDE_DIR})
target_link_libraries(mpisim_mpi INTERFACE $<LINK_ONLY:mpisim_runtime>)
add_dependencies(mpisim_mpi mpisim_bindings)
