pkg_check_modules(Otf2 REQUIRED IMPORTED_TARGET otf2)

mpisim_library(mpisim_traces STATIC SOURCES *.cpp
  PUBLIC mpisim_profile PRIVATE PkgConfig::Otf2 nlohmann_json::nlohmann_json)
mpisim_join_sources(mpisim_traces)
target_compile_options(mpisim_traces PRIVATE -O1)
