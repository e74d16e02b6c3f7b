#include "mpi_frontend/info/start_facts.hpp"

#include <sys/utsname.h>

#include <fstream>

namespace mpisim {

Info start_facts(Rank& rank) {
  Info facts;
  const auto set = [&](const char* key, std::string_view value) {
    if (!value.empty()) facts.set(key, value.substr(0, MPI_MAX_INFO_VAL));
  };
  std::ifstream command_line("/proc/self/cmdline");
  std::string command;
  std::getline(command_line, command, '\0');
  std::string arguments;
  for (std::string word; std::getline(command_line, word, '\0');) {
    arguments += (arguments.empty() ? "" : " ") + word;
  }
  utsname system{};
  uname(&system);

  set("command", command);
  set("argv", arguments);
  set("maxprocs", std::to_string(rank.world.size()));
  set("host", rank.job().host_name());
  set("arch", system.machine);
  return facts;
}

}  // namespace mpisim
