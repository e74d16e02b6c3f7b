pkg_check_modules(Ucx REQUIRED IMPORTED_TARGET ucx)
find_package(Threads REQUIRED)

# What native ranks and their keeper both need.
mpisim_library(mpisim_pmi STATIC SOURCES pmi/*.cpp host/*.cpp PUBLIC mpisim_world fmt::fmt)

mpisim_library(mpisim_ucx MODULE SOURCES ucx/*.cpp job/*.cpp real_call_lock.cpp
  PRIVATE mpisim_pmi PkgConfig::Ucx Threads::Threads)
target_compile_options(mpisim_ucx PRIVATE -fno-plt)
target_link_options(mpisim_ucx PRIVATE LINKER:--no-undefined)
# The loader looks for indirect dependencies on the program's RPATH, where conda has another UCX. So
# all of UCX's libraries are direct ones.
target_link_libraries(mpisim_ucx PRIVATE -Wl,--push-state,--no-as-needed,-luct,-lucm,--pop-state)
target_link_directories(mpisim_ucx PRIVATE ${Ucx_LIBRARY_DIRS})

# It is preloaded together with MPICH, which defines the PMPI functions.
set(wrappers ${generated_dir}/mpich_wrappers.cpp)
set_source_files_properties(${wrappers} PROPERTIES GENERATED ON)
mpisim_library(mpisim_mpich_meter MODULE SOURCES mpich/*.cpp PRIVATE mpisim_pmi)
target_sources(mpisim_mpich_meter PRIVATE ${wrappers})
target_include_directories(mpisim_mpich_meter PRIVATE ${MPISIM_INCLUDE_DIR})
target_compile_definitions(mpisim_mpich_meter PRIVATE MPICH_SKIP_MPICXX)
add_dependencies(mpisim_mpich_meter mpisim_bindings)

mpisim_join_sources(mpisim_pmi mpisim_ucx mpisim_mpich_meter)
