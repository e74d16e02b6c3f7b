# What lies below a rank. The simulator needs these interfaces, and none of the semantics.
add_library(mpisim_world INTERFACE)
mpisim_expose_room(mpisim_world INTERFACE)
target_link_libraries(mpisim_world INTERFACE mpisim_support)

# Code that follows from the table of calls.
set(generated_dir ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(generate ${Python3_EXECUTABLE} -B -m generator)
file(GLOB_RECURSE generator_inputs CONFIGURE_DEPENDS table/*.txt generator/*.py generator/*.in
     cxx/*.in)
file(GLOB cxx_headers CONFIGURE_DEPENDS cxx/*.in)
list(TRANSFORM cxx_headers REPLACE ".*/(.+)\\.in" "${MPISIM_INCLUDE_DIR}/\\1")
file(GLOB chapters CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/table/calls
     table/calls/*.txt)
list(TRANSFORM chapters REPLACE "(.+)\\.txt" "${generated_dir}/calls/\\1.hpp"
     OUTPUT_VARIABLE semantic_headers)
list(TRANSFORM chapters REPLACE "(.+)\\.txt" "${generated_dir}/entry_points/\\1.cpp"
     OUTPUT_VARIABLE entry_points)
list(APPEND entry_points ${generated_dir}/entry_points/not_built.cpp
     ${generated_dir}/entry_points/newer_calls.cpp
     ${generated_dir}/fortran_entry_points/all.cpp)
set(generated_files ${MPISIM_INCLUDE_DIR}/mpi.h ${MPISIM_INCLUDE_DIR}/mpi_constants.h ${cxx_headers}
    ${MPISIM_INCLUDE_DIR}/mpif.h ${generated_dir}/mpi.f90 ${semantic_headers} ${entry_points}
    ${generated_dir}/mpi_f08.f90 ${generated_dir}/mpi_f08_types.f90
    ${generated_dir}/mpich_wrappers.cpp)

add_custom_command(OUTPUT ${generated_files}
  COMMAND ${generate} --headers ${MPISIM_INCLUDE_DIR} --sources ${generated_dir}
  DEPENDS ${generator_inputs}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating MPI's headers and bindings")
add_custom_target(mpisim_bindings DEPENDS ${generated_files})
add_dependencies(generated mpisim_bindings)

find_program(MPISIM_GFORTRAN gfortran REQUIRED)
set(compile_module ${MPISIM_GFORTRAN} -ffree-line-length-none -I${MPISIM_INCLUDE_DIR}
    -J${MPISIM_INCLUDE_DIR})
# The operators of the handle types are Fortran's only code, and need no run-time library.
set(fortran_types ${generated_dir}/mpi_f08_types.o)
add_custom_command(OUTPUT ${fortran_types}
  COMMAND ${compile_module} -O1 -fPIC -c ${generated_dir}/mpi_f08_types.f90 -o ${fortran_types}
  DEPENDS ${generated_dir}/mpi_f08_types.f90
  COMMENT "Compiling Fortran's handle types")
foreach(module mpi mpi_f08)
  add_custom_command(OUTPUT ${MPISIM_INCLUDE_DIR}/${module}.mod
    COMMAND ${compile_module} -fsyntax-only ${generated_dir}/${module}.f90
    DEPENDS ${generated_dir}/${module}.f90 ${MPISIM_INCLUDE_DIR}/mpif.h ${fortran_types}
    COMMENT "Compiling Fortran's module ${module}")
endforeach()
add_custom_target(mpisim_fortran_module ALL
  DEPENDS ${MPISIM_INCLUDE_DIR}/mpi.mod ${MPISIM_INCLUDE_DIR}/mpi_f08.mod)
add_dependencies(mpisim_fortran_module mpisim_bindings)

add_custom_target(coverage_page
  COMMAND ${generate} --docs ${PROJECT_SOURCE_DIR}/docs
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

mpisim_library(mpisim_frontend OBJECT SOURCES */*.cpp */*/*.cpp PUBLIC mpisim_world fmt::fmt)
# The folders inside native/ are libraries of their own.
get_target_property(sources mpisim_frontend SOURCES)
list(FILTER sources EXCLUDE REGEX "mpi_frontend/native/[a-z]+/[a-z_]+\\.cpp$")
set_target_properties(mpisim_frontend PROPERTIES SOURCES "${sources}")
target_sources(mpisim_frontend PRIVATE ${entry_points})
target_include_directories(mpisim_frontend PUBLIC ${MPISIM_INCLUDE_DIR} ${generated_dir})
target_compile_definitions(mpisim_frontend PRIVATE MPISIM_VERSION="${PROJECT_VERSION}")
target_compile_definitions(mpisim_frontend PUBLIC MPICH_SKIP_MPICXX)
# A semantic function whose signature differs from the table's has no declaration.
target_compile_options(mpisim_frontend PRIVATE -Wmissing-declarations)
target_link_libraries(mpisim_frontend INTERFACE ${fortran_types})
add_dependencies(mpisim_frontend mpisim_bindings mpisim_fortran_module)

mpisim_join_folders(mpisim_frontend)
# These two folders and their entry points are one unit, so that a send or a receive is inlined
# into its call. Options on the sources themselves would take them out of it.
file(GLOB point_to_point_sources CONFIGURE_DEPENDS point_to_point/*.cpp)
set_source_files_properties(${point_to_point_sources}
  ${generated_dir}/entry_points/point_to_point.cpp PROPERTIES UNITY_GROUP messaging)
set_source_files_properties(
  ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/mpisim_frontend.dir/Unity/unity_messaging_cxx.cxx
  PROPERTIES COMPILE_OPTIONS "${MPISIM_HOT_PATH_OPTIONS}")

add_subdirectory(native)
