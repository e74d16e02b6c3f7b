find_package(Threads REQUIRED)

mpisim_library(mpisim_profile STATIC SOURCES *.cpp
  PUBLIC mpisim_launch mpisim_models mpisim_recording PRIVATE mpisim_sources Threads::Threads)
# Every event of a recorded run passes through it.
target_compile_options(mpisim_profile PRIVATE ${MPISIM_HOT_PATH_OPTIONS})
mpisim_join_sources(mpisim_profile)
