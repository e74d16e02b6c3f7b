#pragma once

#include <sys/types.h>

#include <csignal>
#include <string>
#include <vector>

#include "simulator/system/environment.hpp"
#include "support/system_call.hpp"

namespace mpisim {

struct ChildSetup {
  std::string path;
  std::vector<std::string> arguments;  ///< From argv[0] on.
  Environment environment;
  std::string directory;
  /// Its standard streams; -1 for ours.
  int input = -1;
  int output = -1;
  int errors = -1;
  int signal_when_orphaned = SIGKILL;

  /// As Environment's, with the compiler libraries that suit this program.
  void preload_runtime(const std::filesystem::path& library_folder, const std::string& also = "") {
    environment.preload_runtime(library_folder, also);
    environment.preload_compiler_libraries(path);
  }
};

/// Throws std::system_error if the program cannot be started.
pid_t start_child(const ChildSetup& setup);

struct Pipe {
  Pipe();
  Descriptor reader;
  Descriptor writer;
};

/// Appends what one `read` gives, and says whether that was anything.
bool read_some(const Descriptor& from, std::string& text);

/// A child's exit status, or 128 + the signal that killed it.
int shell_status(int wait_status);

/// Such as "was killed by signal 11 (Segmentation fault)".
std::string describe_signal(int number);

/// While this lives, orphans among our descendants become our children. At its end it kills all
/// children but those that we had at its start, such as a shell's process substitutions.
class DescendantSweeper {
 public:
  DescendantSweeper();
  DescendantSweeper(const DescendantSweeper&) = delete;
  ~DescendantSweeper();

 private:
  std::vector<pid_t> inherited_;
};

}  // namespace mpisim
