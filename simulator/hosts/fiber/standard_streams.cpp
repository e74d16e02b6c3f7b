#include "simulator/hosts/fiber/standard_streams.hpp"

#include <stdio_ext.h>

#include <iostream>
#include <sstream>

namespace mpisim {

StandardStreams::StandardStreams() : no_input_(std::fopen("/dev/null", "re")) {
  // Built now, and never destroyed, so that no rank's constructors build the streams again.
  static const auto* const streams = new std::ios_base::Init;
  static_cast<void>(streams);
}

std::vector<std::span<std::byte>> StandardStreams::objects_used_by(const LoadedProgram& program) {
  std::vector<std::span<std::byte>> objects;
  const auto add = [&](const char* symbol, auto& stream) {
    if (program.imports(symbol)) objects.push_back(std::as_writable_bytes(std::span(&stream, 1)));
  };
  add("_ZSt3cin", std::cin);
  add("_ZSt4cout", std::cout);
  add("_ZSt4cerr", std::cerr);
  add("_ZSt4clog", std::clog);
  return objects;
}

void StandardStreams::start_rank(RankId rank, const LoadedProgram& program) {
  static std::stringbuf nothing(std::ios::in);
  if (rank != 0 && program.imports("_ZSt3cin")) std::cin.rdbuf(&nothing);
}

void StandardStreams::switch_in(RankId rank, std::string& unfinished_line) const {
  stdin = rank == 0 ? input_ : no_input_;
  if (unfinished_line.empty()) return;
  std::fwrite(unfinished_line.data(), 1, unfinished_line.size(), stdout);
  unfinished_line.clear();
}

void StandardStreams::switch_out(std::string& unfinished_line) {
  // glibc's FILE is public, and has no function that gives the pending bytes.
  if (stdout->_IO_write_ptr == stdout->_IO_write_base) return;
  unfinished_line.assign(stdout->_IO_write_base, stdout->_IO_write_ptr);
  __fpurge(stdout);
}

}  // namespace mpisim
