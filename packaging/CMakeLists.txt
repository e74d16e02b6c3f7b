# The README's links and the manual's lead to docs/ and examples/ beside it.
install(FILES copyright ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/mpisim)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
        DESTINATION share/doc/mpisim PATTERN __pycache__ EXCLUDE)

# The notices of the libraries whose code is compiled into ours.
foreach(package libboost-dev libcli11-dev libeigen3-dev libfmt-dev libjs-chart.js
                nlohmann-json3-dev node-d3)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/mpisim/licences
          RENAME ${package} OPTIONAL)
endforeach()

# The target `package` makes a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "runs unmodified MPI programs on a simulated cluster")
set(CPACK_PACKAGE_DESCRIPTION [[
mpisim is an MPI library with MPICH's binary interface, on top of a
discrete-event simulation of Ethernet, InfiniBand or Myrinet. A program
computes its real results and sees the simulated cluster's time.

It can be installed beside MPICH or Open MPI, and hides neither.]])
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The mpisim project" CACHE STRING "Who answers for the .deb")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# dpkg-shlibdeps reads every binary, and so the modules that load SimGrid and UCX too.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${MPISIM_LIBRARY_DIR})
# What the wrappers and `platform draw` run.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, g++, gfortran, libc6-dev, graphviz")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gdb")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, gdbserver, mpich, slurm-client")
include(CPack)
