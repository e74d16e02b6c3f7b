#pragma once

#include <string>
#include <vector>

namespace mpisim {

/// The environment for a program that a rank's process starts. Before MPI_Init this process may be
/// a wrapper, so the program keeps what makes it a rank, whatever the wrapper did to the variables.
/// Afterwards it is no rank, even if it is given an old copy of them, as Python's os.environ is.
class StartedProgram {
 public:
  enum class Lookup { as_given, on_path };

  /// Ends the process if the program has an MPI inside, which nothing can stand in for.
  StartedProgram(const char* name, Lookup lookup, char* const* variables);

  char* const* variables() const { return pointers_.empty() ? given_ : pointers_.data(); }

 private:
  char* const* given_;
  std::vector<std::string> entries_;
  std::vector<char*> pointers_;
};

}  // namespace mpisim
