#include "simulator/programs/checked_program.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <sstream>

#include "simulator/system/object_file.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

namespace fs = std::filesystem;

constexpr const char* rebuild_advice =
    "Rebuild it with `mpisim cc` (or cxx, fort), or dynamically against MPICH";

std::vector<fs::path> places_to_look(const Program& program) {
  std::vector<fs::path> folders;
  const bool is_bare_name = program.command.find('/') == std::string::npos;
  const auto add_list = [&](const char* list) {
    std::istringstream entries(is_bare_name && list != nullptr ? list : "");
    for (std::string folder; std::getline(entries, folder, ':');) folders.emplace_back(folder);
  };
  add_list(program.search_path.c_str());
  if (!program.directory.empty()) folders.emplace_back(program.directory);
  folders.emplace_back(".");
  add_list(std::getenv("PATH"));
  return folders;
}

fs::path locate(const Program& program) {
  fs::path not_executable;
  std::error_code ignored;
  for (const fs::path& folder : places_to_look(program)) {
    const fs::path candidate = folder / program.command;
    if (fs::is_regular_file(candidate, ignored) && access(candidate.c_str(), X_OK) == 0) {
      return fs::absolute(candidate);
    }
    if (not_executable.empty() && fs::exists(candidate, ignored)) not_executable = candidate;
  }
  if (not_executable.empty() || program.command.empty()) {
    throw InputError(program.command.empty() ? "''" : program.command, "program not found",
                     "Give the path of an MPI program, or the name of one on PATH");
  }
  if (fs::is_directory(not_executable, ignored)) {
    throw InputError(program.command, "this is a folder", "Name the program inside it");
  }
  throw InputError(program.command, "this file is not executable",
                   "Compile source code with `mpisim cc` first, or use `chmod +x` on a program");
}

/// The dynamic loader knows its own search rules best. As for ldd, it runs none of the program.
std::string ask_loader(const CheckedProgram& program, const Installation& installation) {
  Pipe listing;
  ChildSetup loader = program.setup;
  loader.preload_runtime(installation.libraries());
  loader.path = program.executable.interpreter;
  loader.arguments = {loader.path, fs::canonical(program.setup.path)};
  loader.environment.set("LD_TRACE_LOADED_OBJECTS", "1");
  loader.output = loader.errors = listing.writer.number();
  const pid_t child = start_child(loader);
  listing.writer = Descriptor();
  std::string text;
  while (read_some(listing.reader, text)) continue;
  waitpid(child, nullptr, 0);
  return text;
}

void list_libraries(CheckedProgram& program, const std::string& command,
                    const Installation& installation) {
  std::istringstream lines(ask_loader(program, installation));
  std::string missing;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('\t')) {
      if (line.find("error while loading") == std::string::npos) continue;
      throw InputError(command, "it cannot be loaded: " + line, rebuild_advice);
    }
    const std::string path = line.substr(1, std::min(line.find(" =>"), line.rfind(" (")) - 1);
    const std::string& name = program.libraries.emplace_back(fs::path(path).filename());
    if (is_open_mpi_file(name)) {
      throw InputError(command,
                       fmt::format("it is linked to Open MPI ({}), itself or through one of its "
                                   "libraries, and mpisim has MPICH's binary interface",
                                   name),
                       std::string(rebuild_advice) + ", with the MPICH builds of its libraries");
    }
    if (line.ends_with("=> not found")) missing = name;
  }
  if (!missing.empty()) {
    throw InputError(command, fmt::format("its library {} was not found", missing),
                     "Install that library, or add its folder to LD_LIBRARY_PATH");
  }
}

void check_linking(const Executable& executable, const std::string& command) {
  const auto imports = [&](std::string_view prefix) {
    return std::any_of(executable.imports.begin(), executable.imports.end(),
                       [&](const std::string& name) { return name.starts_with(prefix); });
  };
  if (executable.interpreter.empty()) {
    throw InputError(command,
                     "it is statically linked (or is a library), so mpisim cannot stand in for its "
                     "MPI",
                     std::string(rebuild_advice) + ", without -static");
  }
  if (executable.contains_mpi && !imports("MPI_") && !imports("ompi_")) {
    throw InputError(command, "its MPI library is statically linked into it", rebuild_advice);
  }
}

void check_interpreter(const std::string& interpreter, const std::string& command) {
  if (interpreter.ends_with('\r')) {
    throw InputError(command + ":1", "the line ends in a carriage return, which Linux cannot start",
                     "Save the script with Unix line endings");
  }
  if (access(interpreter.c_str(), X_OK) != 0) {
    throw InputError(command + ":1", fmt::format("there is no interpreter '{}'", interpreter),
                     "Install it, or correct the #! line");
  }
}

/// Debian's mpicxx adds MPICH's C++ library to every program; only its use is an obstacle.
void check_for_mpich_classes(const Executable& executable, const std::string& command) {
  for (const std::string& name : executable.imports) {
    if (!name.starts_with("_ZN3MPI") && !name.starts_with("_ZNK3MPI") &&
        !name.starts_with("_ZTVN3MPI")) {
      continue;
    }
    throw InputError(
        command,
        "it uses MPICH's build of the MPI:: C++ classes, which have no standard binary "
        "interface",
        "Rebuild it with `mpisim cxx`");
  }
}

}  // namespace

ChildSetup find_program(const Program& program) {
  std::error_code ignored;
  if (!program.directory.empty() && !fs::is_directory(program.directory, ignored)) {
    throw InputError(program.directory, "no such working directory", "Name a folder that exists");
  }
  ChildSetup setup;
  setup.path = locate(program);
  // A program may start itself again by argv[0], which must still lead to it.
  setup.arguments = {program.directory.empty() ? program.command : setup.path};
  setup.arguments.insert(setup.arguments.end(), program.arguments.begin(), program.arguments.end());
  setup.environment.assign(program.environment);
  setup.directory = program.directory;
  return setup;
}

CheckedProgram check_program(const Program& program, const Installation& installation) {
  CheckedProgram checked;
  checked.setup = find_program(program);
  checked.executable = Executable::read(checked.setup.path);
  if (checked.executable.is_script) {
    check_interpreter(checked.executable.interpreter, program.command);
    return checked;
  }
  check_linking(checked.executable, program.command);
  if (access(checked.executable.interpreter.c_str(), X_OK) != 0) {
    throw InputError(program.command,
                     fmt::format("its loader {} is missing", checked.executable.interpreter),
                     rebuild_advice);
  }
  list_libraries(checked, program.command, installation);
  check_for_mpich_classes(checked.executable, program.command);
  return checked;
}

}  // namespace mpisim
