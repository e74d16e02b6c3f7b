#include "simulator/system/environment.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "simulator/system/compiler_libraries.hpp"
#include "support/folded_heap.hpp"

namespace mpisim {
namespace {

const std::string original_prefix = "MPISIM_ORIGINAL_";

/// Empty libraries that bear MPICH's names and depend on ours (see runtime/CMakeLists.txt).
constexpr const char* stand_ins[] = {"mpich", "mpichfort", "mpichcxx", "mpi", "mpifort", "mpicxx"};

constexpr const char* extended_variables[] = {"LD_PRELOAD", "LD_LIBRARY_PATH", "ASAN_OPTIONS"};
/// The copies that mpisim itself runs with, for a wrapper that may have loaded others.
constexpr const char* compiler_libraries_variable = "MPISIM_COMPILER_LIBRARIES";

std::string joined_by_colons(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) list.append(":").append(item);
  return list.erase(0, 1);
}

bool belongs_to_job(const std::string& variable) {
  return variable.starts_with("MPISIM_") || variable.starts_with("PMI_");
}

}  // namespace

std::vector<std::string> split_at_colons(const std::string& list) {
  std::vector<std::string> items;
  std::istringstream stream(list.empty() ? "" : list + ":");
  for (std::string item; std::getline(stream, item, ':');) items.push_back(item);
  return items;
}

Environment::Environment() : Environment(environ) {}

Environment::Environment(char* const* variables) {
  std::vector<std::string> assignments;
  while (variables != nullptr && *variables != nullptr) assignments.emplace_back(*variables++);
  assign(assignments);
}

void Environment::assign(const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals != std::string::npos)
      set(assignment.substr(0, equals), assignment.substr(equals + 1));
  }
}

void Environment::preload_runtime(const std::filesystem::path& library_folder,
                                  const std::string& also) {
  std::string names = also.empty() ? "libmpisim_libc.so" : also + ":libmpisim_libc.so";
  if (values_.contains(FoldedHeap::threshold_variable)) names += ":libmpisim_fold.so";
  for (const char* name : stand_ins) names += std::string(":libmpisim_as_") + name + ".so";
  preload(library_folder, names);
  set(compiler_libraries_variable, joined_by_colons(loaded_compiler_libraries()));
}

void Environment::preload(const std::filesystem::path& library_folder, const std::string& names) {
  // LD_PRELOAD cannot hold a path with a space. Then it holds names, and the folder is searched.
  const bool can_hold_paths = library_folder.string().find(' ') == std::string::npos;
  std::vector<std::string> entries = split_at_colons(names);
  for (std::string& entry : entries) {
    if (can_hold_paths && entry.starts_with("libmpisim")) entry = library_folder / entry;
  }
  extend("LD_PRELOAD", "", joined_by_colons(entries));
  extend("LD_LIBRARY_PATH", library_folder, "");
  // AddressSanitizer would refuse to come after a preloaded library.
  extend("ASAN_OPTIONS", "verify_asan_link_order=0", "");
  // Fortran has buffers of its own, in which output would be lost or late.
  values_.emplace("GFORTRAN_UNBUFFERED_PRECONNECTED", "y");
}

void Environment::preload_compiler_libraries(const std::filesystem::path& program) {
  std::string& preloaded = values_["LD_PRELOAD"];
  // A copy that the user has preloaded stays the only one.
  std::vector<std::string> ours = split_at_colons(value_of(compiler_libraries_variable));
  std::erase_if(ours, [&](const std::filesystem::path& path) {
    return preloaded.find(path.filename()) != std::string::npos;
  });
  const std::vector<std::string> folders = split_at_colons(value_of("LD_LIBRARY_PATH"));
  for (const std::string& entry : newest_compiler_libraries(program, folders, ours)) {
    preloaded.append(":").append(entry);
  }
}

std::string Environment::value_of(const std::string& name) const {
  const auto entry = values_.find(name);
  return entry == values_.end() ? "" : entry->second;
}

bool Environment::is_preloaded() const { return values_.contains(original_prefix + "LD_PRELOAD"); }

bool Environment::is_preloaded_like(const Environment& at_start) const {
  const std::string name = original_prefix + "LD_PRELOAD";
  return is_preloaded() && value_of(name) == at_start.value_of(name);
}

std::vector<std::string> Environment::added_to(const std::string& name) const {
  std::vector<std::string> items = split_at_colons(value_of(name));
  for (const std::string& original : split_at_colons(value_of(original_prefix + name))) {
    if (const auto item = std::ranges::find(items, original); item != items.end())
      items.erase(item);
  }
  return items;
}

void Environment::drop_preload(const Environment& at_start) {
  for (const std::string name : extended_variables) {
    std::string list = value_of(name);
    if (name == "LD_PRELOAD") std::ranges::replace(list, ' ', ':');
    std::vector<std::string> items = split_at_colons(list);
    for (const std::string& ours : at_start.added_to(name)) std::erase(items, ours);
    set(name, joined_by_colons(items));
    if (items.empty()) unset(name);
  }
}

void Environment::renew_preload(const Environment& at_start) {
  if (!is_preloaded()) {  // As after `env -i`.
    for (const auto& variable : at_start.values_) {
      if (belongs_to_job(variable.first)) values_.insert(variable);
    }
  }
  drop_preload(at_start);
  // The next program needs a choice of compiler libraries of its own.
  std::vector<std::string> libraries = at_start.added_to("LD_PRELOAD");
  std::erase_if(libraries, [](const std::filesystem::path& path) {
    return !path.filename().string().starts_with("libmpisim");
  });
  extend("LD_PRELOAD", "", joined_by_colons(libraries));
  for (const char* name : {"LD_LIBRARY_PATH", "ASAN_OPTIONS"}) {
    extend(name, joined_by_colons(at_start.added_to(name)), "");
  }
}

void Environment::leave_job(const Environment& at_start) {
  drop_preload(at_start);
  for (const auto& [name, value] : at_start.values_) {
    if (belongs_to_job(name) && std::getenv(name.c_str()) == nullptr) unset(name);
  }
}

void Environment::keep_idle_threads_from_spinning() {
  assign({"OMP_WAIT_POLICY=passive", "GOMP_SPINCOUNT=0", "KMP_BLOCKTIME=0",
          "OPENBLAS_THREAD_TIMEOUT=4"});
  // OpenBLAS's threads also spin for each other as they work, for as long as the host makes them.
  values_.emplace("OPENBLAS_NUM_THREADS", "1");
  // LLVM's runtime would count the cores of the host, by moving to each of them.
  set("KMP_AFFINITY", "disabled");
}

void Environment::extend(const std::string& name, const std::string& before,
                         const std::string& after) {
  const std::string original = values_[name];
  set(original_prefix + name, original);
  std::string joined;
  for (const std::string& part : {before, original, after}) {
    if (!part.empty()) joined += (joined.empty() ? "" : ":") + part;
  }
  set(name, joined);
}

void Environment::forget_preload() {
  unsetenv(compiler_libraries_variable);
  for (const char* name : extended_variables) {
    const std::string keeper = original_prefix + name;
    const char* original = std::getenv(keeper.c_str());
    if (original == nullptr) continue;
    if (*original == '\0') {
      unsetenv(name);
    } else {
      setenv(name, original, 1);
    }
    unsetenv(keeper.c_str());
  }
}

std::vector<std::string> Environment::entries() const {
  std::vector<std::string> entries;
  entries.reserve(values_.size());
  for (const auto& [name, value] : values_) entries.emplace_back(name).append("=").append(value);
  return entries;
}

}  // namespace mpisim
