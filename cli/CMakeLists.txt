find_package(CLI11 REQUIRED)

mpisim_program(mpisim ${MPISIM_BIN_DIR}
  SOURCES *.cpp
  PRIVATE mpisim_support CLI11::CLI11 fmt::fmt)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS MPISIM_VERSION="${PROJECT_VERSION}")
# Arguments are read once, and optimising CLI11 would double the time that it takes to compile.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
