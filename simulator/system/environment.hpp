#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace mpisim {

/// The items of a list such as PATH. An empty list has none.
std::vector<std::string> split_at_colons(const std::string& list);

/// The variables of a child, starting as a copy of ours.
class Environment {
 public:
  Environment();
  explicit Environment(char* const* variables);

  void set(const std::string& name, const std::string& value) { values_[name] = value; }
  void unset(const std::string& name) { values_.erase(name); }
  /// Each is NAME=VALUE.
  void assign(const std::vector<std::string>& assignments);

  /// Makes the child load our libraries in place of MPICH's, and `also` with them. The one that
  /// folds allocations comes too if its variable is set.
  void preload_runtime(const std::filesystem::path& library_folder, const std::string& also = "");
  /// The same for any libraries, whose names are joined by ':'.
  void preload(const std::filesystem::path& library_folder, const std::string& names);
  /// After preload_runtime, for a program with a libstdc++ of its own: see compiler_libraries.hpp.
  void preload_compiler_libraries(const std::filesystem::path& program);
  /// In that child: undoes it, so that its own children are ordinary processes.
  static void forget_preload();

  /// For OpenMP's runtimes and OpenBLAS, whose spinning a simulation would take for work.
  void keep_idle_threads_from_spinning();

  // For the children of a rank's process, which started with the variables `at_start`.
  bool is_preloaded() const;
  bool is_preloaded_like(const Environment& at_start) const;
  /// Keeps a wrapper's changes, and puts back what they have taken of ours.
  void renew_preload(const Environment& at_start);
  /// Takes out what MPI_Init has taken out of the process's own variables.
  void leave_job(const Environment& at_start);

  std::vector<std::string> entries() const;

 private:
  std::string value_of(const std::string& name) const;
  std::vector<std::string> added_to(const std::string& name) const;
  void drop_preload(const Environment& at_start);
  void extend(const std::string& name, const std::string& before, const std::string& after);

  std::map<std::string, std::string> values_;
};

}  // namespace mpisim
