find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

if(TARGET mpisim_launch)
mpisim_program(mpisim ${MPISIM_BIN_DIR}
  SOURCES *.cpp */*.cpp
  PRIVATE mpisim_benchmarks mpisim_launch mpisim_platforms mpisim_support CLI11::CLI11
          nlohmann_json::nlohmann_json)
target_compile_definitions(mpisim PRIVATE MPISIM_HAS_LAUNCH)
else()
mpisim_program(mpisim ${MPISIM_BIN_DIR}
  SOURCES main.cpp command_line.cpp shell_words.cpp platform*.cpp toolchain/*.cpp
  PRIVATE mpisim_platforms mpisim_support CLI11::CLI11)
target_include_directories(mpisim PRIVATE ${PROJECT_SOURCE_DIR})
endif()
target_compile_definitions(mpisim PRIVATE MPISIM_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising would double the time that it takes to compile.
target_compile_options(mpisim PRIVATE -O0)

add_subdirectory(toolchain)
