# The build tree has the shape of an installation, so mpisim finds its parts the same way in both
# (see simulator/launch/installation.hpp).
set(MPISIM_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(MPISIM_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include/mpisim)
set(MPISIM_LIBRARY_DIR ${PROJECT_BINARY_DIR}/lib/mpisim)
set(MPISIM_HELPER_DIR ${PROJECT_BINARY_DIR}/libexec/mpisim)
set(MPISIM_DATA_DIR ${PROJECT_BINARY_DIR}/share)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${MPISIM_LIBRARY_DIR})
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN;$ORIGIN/../../lib/mpisim")

# Installs a file or a link of the build tree at the same place under the prefix.
function(mpisim_install path)
  file(RELATIVE_PATH place ${PROJECT_BINARY_DIR} ${path})
  get_filename_component(folder ${place} DIRECTORY)
  install(FILES ${path} DESTINATION ${folder})
endfunction()

# The headers and Fortran modules are all generated, by several rooms.
install(DIRECTORY ${MPISIM_INCLUDE_DIR} DESTINATION include)
