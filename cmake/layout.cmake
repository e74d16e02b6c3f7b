# The build tree has the shape of an installation, so mpisim finds its parts the same way in both
# (see simulator/launch/installation.hpp).
set(MPISIM_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(MPISIM_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include/mpisim)
set(MPISIM_LIBRARY_DIR ${PROJECT_BINARY_DIR}/lib/mpisim)
set(MPISIM_HELPER_DIR ${PROJECT_BINARY_DIR}/libexec/mpisim)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${MPISIM_LIBRARY_DIR})
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN;$ORIGIN/../../lib/mpisim")

install(DIRECTORY ${MPISIM_BIN_DIR} ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/lib
                  ${PROJECT_BINARY_DIR}/libexec
        DESTINATION . USE_SOURCE_PERMISSIONS)
