#include "simulator/hosts/fiber/standard_streams.hpp"

#include <stdio_ext.h>

#include <iostream>
#include <sstream>
#include <utility>

namespace mpisim {
namespace {

[[gnu::noinline]] void take_pending_output(std::string& line) {
  line.assign(stdout->_IO_write_base, stdout->_IO_write_ptr);
  __fpurge(stdout);
}

}  // namespace

StandardStreams::StandardStreams() : nowhere_(std::fopen("/dev/null", "r+e")) {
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

void StandardStreams::start_rank(RankId rank, const LoadedProgram& program) const {
  static std::stringbuf nothing(std::ios::in);
  if (rank == 0) return;
  stdin = nowhere_;
  if (program.imports("_ZSt3cin")) std::cin.rdbuf(&nothing);
}

void StandardStreams::switch_in(Saved& rank) const {
  stdin = rank.input;
  stdout = rank.output;
  stderr = rank.errors;
  if (rank.unfinished_line.empty()) return;
  print_unfinished_line(rank);
  rank.unfinished_line.clear();
}

void StandardStreams::switch_out(Saved& rank) const {
  rank.input = stdin;
  rank.output = std::exchange(stdout, real_.output);
  rank.errors = std::exchange(stderr, real_.errors);
  // glibc's FILE is public, and has no function that gives the pending bytes.
  if (stdout->_IO_write_ptr != stdout->_IO_write_base) take_pending_output(rank.unfinished_line);
}

void StandardStreams::print_unfinished_line(const Saved& rank) const {
  std::fwrite(rank.unfinished_line.data(), 1, rank.unfinished_line.size(), real_.output);
}

bool StandardStreams::is_shared(const std::FILE* stream) const {
  return stream == real_.input || stream == real_.output || stream == real_.errors ||
         stream == nowhere_;
}

int StandardStreams::close_for_running_rank(std::FILE* stream) const {
  for (std::FILE** standard : {&stdin, &stdout, &stderr}) {
    if (*standard == stream) *standard = nowhere_;
  }
  return std::fflush(stream);
}

}  // namespace mpisim
