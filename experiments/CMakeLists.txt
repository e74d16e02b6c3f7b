find_package(nlohmann_json REQUIRED)

mpisim_library(mpisim_benchmarks STATIC
  SOURCES benchmarks/*.cpp
  PUBLIC mpisim_launch mpisim_platforms mpisim_support)

mpisim_library(mpisim_measurements STATIC
  SOURCES measurements/*.cpp measurements/*/*.cpp
  PUBLIC mpisim_benchmarks
  PRIVATE nlohmann_json::nlohmann_json)
mpisim_join_folders(mpisim_measurements)
set_source_files_properties(measurements/formats/bench_json.cpp PROPERTIES UNITY_GROUP json)

mpisim_program(mpisim-bench ${MPISIM_HELPER_DIR}
  SOURCES benchmarks/program/*.c
  PRIVATE mpisim_mpi m)

add_subdirectory(calibration)
add_subdirectory(charts)
add_subdirectory(profile)
add_subdirectory(report/page)
add_subdirectory(sweeps)
add_subdirectory(traces)
