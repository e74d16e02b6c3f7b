#include "simulator/system/compiler_libraries.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <set>

#include "simulator/system/object_file.hpp"

namespace mpisim {
namespace {

using Folders = std::vector<std::filesystem::path>;

std::optional<std::filesystem::path> first_in(const Folders& folders, const std::string& name) {
  for (const std::filesystem::path& folder : folders) {
    if (access((folder / name).c_str(), R_OK) == 0) return folder / name;
  }
  return std::nullopt;
}

/// Adds the run paths of the program, and of the libraries that these folders lead to.
void add_run_paths(const std::filesystem::path& program, Folders& folders) {
  const std::string interpreter = ObjectFile(program).script_interpreter();
  std::set<std::string> seen;
  std::deque<std::filesystem::path> files{interpreter.empty() ? program.string() : interpreter};
  for (; !files.empty(); files.pop_front()) {
    const ObjectFile file(files.front());
    for (const std::filesystem::path& folder : file.run_path()) {
      if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
    }
    for (const std::string& name : file.needed_libraries()) {
      if (!seen.insert(name).second) continue;
      if (const auto library = first_in(folders, name)) files.push_back(*library);
    }
  }
}

}  // namespace

std::vector<std::string> loaded_compiler_libraries() {
  std::vector<std::string> paths;
  for (const char* name : {"libstdc++.so.6", "libgcc_s.so.1"}) {
    void* library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    link_map* entry = nullptr;
    if (library != nullptr && dlinfo(library, RTLD_DI_LINKMAP, &entry) == 0) {
      paths.emplace_back(entry->l_name);
    }
  }
  return paths;
}

std::vector<std::string> newest_compiler_libraries(const std::filesystem::path& program,
                                                   const std::vector<std::string>& library_folders,
                                                   const std::vector<std::string>& ours) {
  Folders folders(library_folders.begin(), library_folders.end());
  add_run_paths(program, folders);
  std::vector<std::string> entries;
  for (const std::string& our_copy : ours) {
    const std::string name = std::filesystem::path(our_copy).filename();
    std::string newest = our_copy;
    bool has_own = false;
    for (const std::filesystem::path& folder : folders) {
      // Each release only adds versions.
      const std::size_t versions = ObjectFile(folder / name).version_count();
      has_own = has_own || versions > 0;
      if (versions > ObjectFile(newest).version_count()) newest = absolute(folder / name);
    }
    // LD_PRELOAD cannot hold a space, but a bare name is looked up on the program's run path.
    if (has_own) entries.push_back(newest.find(' ') == std::string::npos ? newest : name);
  }
  return entries;
}

}  // namespace mpisim
