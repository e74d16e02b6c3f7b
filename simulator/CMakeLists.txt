pkg_check_modules(Elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(Dwarf REQUIRED IMPORTED_TARGET libdw)
find_package(Threads REQUIRED)

# What every rank loads, and so depends on no platform or model.
mpisim_library(mpisim_rank_side STATIC
  SOURCES rank/*.cpp system/*.cpp hosts/process/channel/*.cpp hosts/process/rank/*.cpp
  PUBLIC mpisim_world PRIVATE mpisim_code_map)

# It has thread-local state, so only libmpisim links it.
mpisim_library(mpisim_threads STATIC SOURCES hosts/process/threads/*.cpp PUBLIC mpisim_rank_side)
mpisim_join_sources(mpisim_threads)

# A job only notes where its code lies. Reading lines from the files is left to `mpisim`.
mpisim_library(mpisim_code_map STATIC SOURCES sources/code_map.cpp)
mpisim_library(mpisim_sources STATIC SOURCES sources/source_finder.cpp
  PRIVATE mpisim_support PkgConfig::Dwarf)

mpisim_library(mpisim_recording STATIC SOURCES recording/*.cpp PUBLIC mpisim_rank_side)

mpisim_library(mpisim_diagnosis STATIC SOURCES diagnosis/*.cpp
  PUBLIC mpisim_code_map mpisim_rank_side)
mpisim_join_sources(mpisim_diagnosis)

mpisim_library(mpisim_kernel STATIC SOURCES kernel/*.cpp
  PUBLIC mpisim_diagnosis mpisim_models mpisim_recording mpisim_world Boost::context
         Threads::Threads)
add_dependencies(mpisim_kernel mpisim_simgrid)

mpisim_library(mpisim_launch STATIC SOURCES launch/*.cpp board/*.cpp limits/*.cpp programs/*.cpp
  PUBLIC mpisim_diagnosis mpisim_platforms mpisim_pmi mpisim_rank_side PRIVATE PkgConfig::Elf)

mpisim_library(mpisim_fiber_host STATIC SOURCES hosts/fiber/*.cpp
  PUBLIC mpisim_kernel mpisim_launch)

foreach(target mpisim_kernel mpisim_fiber_host)
  target_compile_options(${target} PRIVATE ${MPISIM_HOT_PATH_OPTIONS})
endforeach()

mpisim_program(mpisim-scheduler ${MPISIM_HELPER_DIR}
  SOURCES hosts/process/*.cpp scheduler/*.cpp
  PRIVATE mpisim_kernel mpisim_launch Threads::Threads)

mpisim_program(mpisim-keeper ${MPISIM_HELPER_DIR}
  SOURCES keeper/*.cpp hosts/process/output_labels.cpp
  PRIVATE mpisim_launch Threads::Threads)
target_compile_options(mpisim-keeper PRIVATE -O0)  # It only starts and ends ranks.
mpisim_join_sources(mpisim-keeper)

mpisim_join_sources(mpisim_rank_side mpisim_kernel mpisim_launch mpisim_fiber_host mpisim-scheduler)
