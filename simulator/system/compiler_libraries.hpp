#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mpisim {

// A process has one libstdc++ and one libgcc_s, and our preloaded libraries need both. A program
// with copies of its own, as in a conda environment, would get ours where it loads them late, and
// give us its own otherwise. Either fails if it is the older, so the newer is preloaded.

/// The paths of the copies that this process has loaded.
std::vector<std::string> loaded_compiler_libraries();

/// For each of `ours` that `program` has a copy of, on its run paths or among `library_folders`:
/// the newer one, as an entry of LD_PRELOAD.
std::vector<std::string> newest_compiler_libraries(const std::filesystem::path& program,
                                                   const std::vector<std::string>& library_folders,
                                                   const std::vector<std::string>& ours);

}  // namespace mpisim
