#include "cli/toolchain/env_command.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "cli/shell_words.hpp"
#include "simulator/launch/installation.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

void print_prepending(const std::string& variable, const std::string& folder) {
  fmt::print("export {0}={1}\"${{{0}:+:${0}}}\"\n", variable, shell_quoted(folder));
}

}  // namespace

int env_command(const Arguments& arguments) {
  CommandLine line(
      "mpisim env", "[OPTIONS]",
      "Prints shell lines that put mpisim's mpicc, mpicxx, mpifort, mpiexec and their\n"
      "other names first on PATH, and its pkg-config files first on PKG_CONFIG_PATH.",
      "Examples:\n"
      "  eval \"$(mpisim env)\"\n"
      "  cmake -B build && cmake --build build\n"
      "  MPISIM_PLATFORM=infiniband mpiexec -n 16 build/solver");
  if (const Arguments operands = line.parse(arguments); !operands.empty()) {
    throw InputError(operands.front(), "`mpisim env` takes no arguments", "Leave it out");
  }

  const Installation installation = Installation::of_this_command();
  if (installation.prefix.string().find(':') != std::string::npos) {
    throw InputError(installation.prefix, "a folder with ':' in its name cannot be on PATH",
                     "Move mpisim to another folder");
  }
  const std::filesystem::path home = installation.helpers() / "mpi";
  fmt::print("export MPI_HOME={}\n", shell_quoted(home));
  print_prepending("PATH", home / "bin");
  print_prepending("PKG_CONFIG_PATH", installation.libraries() / "pkgconfig");
  return EXIT_SUCCESS;
}

}  // namespace mpisim
