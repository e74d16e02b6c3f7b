# A folder in the shape of an MPI installation, for `mpisim env`. It lies apart from bin/, so that
# installing mpisim hides no other MPI. The links are relative, so that the tree can be moved.
set(home ${MPISIM_HELPER_DIR}/mpi)
file(MAKE_DIRECTORY ${home}/bin)
file(CREATE_LINK ../../../include/mpisim ${home}/include SYMBOLIC)
file(CREATE_LINK ../../../lib/mpisim ${home}/lib SYMBOLIC)
foreach(name mpicc mpicxx mpic++ mpifort mpif90 mpif77 mpiexec mpirun)
  file(CREATE_LINK ../../../../bin/mpisim ${home}/bin/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${home} DESTINATION libexec/mpisim)

# Projects ask these packages for a least version, and mean that of the MPICH whose ABI we have.
set(version 4.0.2)
set(way_to_prefix ../../..)
foreach(package mpi mpich mpi-c mpi-cxx mpi-fort)
  set(language_flags "")
  if(package STREQUAL mpi-fort)
    set(language_flags -fallow-argument-mismatch)
  endif()
  configure_file(mpi.pc.in ${MPISIM_LIBRARY_DIR}/pkgconfig/${package}.pc @ONLY)
  mpisim_install(${MPISIM_LIBRARY_DIR}/pkgconfig/${package}.pc)
endforeach()

# Under our own name, packages can lie where the tools look by default.
set(language_flags "")
set(version ${PROJECT_VERSION})
set(way_to_prefix ../..)
configure_file(mpi.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/mpisim.pc @ONLY)
mpisim_install(${PROJECT_BINARY_DIR}/lib/pkgconfig/mpisim.pc)

include(CMakePackageConfigHelpers)
set(config ${PROJECT_BINARY_DIR}/lib/cmake/mpisim/mpisim-config)
configure_file(mpisim-config.cmake ${config}.cmake COPYONLY)
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMajorVersion)
mpisim_install(${config}.cmake)
mpisim_install(${config}-version.cmake)
