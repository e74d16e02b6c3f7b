#include "cli/findings/finding_sources.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <optional>

#include "simulator/sources/source_finder.hpp"

namespace mpisim {
namespace {

bool is_start_up_code(const Frame& frame) {
  return frame.is_in_system_library() || frame.source.function == "_start";
}

/// gfortran writes a `main` of its own, which calls the program.
bool is_fortran_main(const Frame& frame) {
  const std::string type = std::filesystem::path(frame.source.file).extension();
  return frame.source.function == "main" && (type.starts_with(".f") || type.starts_with(".F"));
}

/// The standard's name, if the symbol is one of those that Fortran has for an MPI call.
std::optional<std::string> fortran_call(std::string symbol) {
  const auto is_lower = [](unsigned char letter) { return std::islower(letter) != 0; };
  if (std::ranges::none_of(symbol, is_lower)) {
    for (char& letter : symbol) letter = static_cast<char>(std::tolower(letter));
  }
  if (!symbol.starts_with("mpi_") && !symbol.starts_with("pmpi")) return std::nullopt;
  std::string name = symbol.substr(symbol.find('_') + 1);
  name = name.substr(0, std::min(name.find("_f08"), name.find_last_not_of('_') + 1));
  name[0] = static_cast<char>(std::toupper(name[0]));
  return "MPI_" + name;
}

/// Of several names for one function, users know the standard's, without the P.
std::string name_for_users(const std::string& symbol) {
  return fortran_call(symbol).value_or(symbol.starts_with("PMPI_") ? symbol.substr(1) : symbol);
}

/// Nothing checks the arguments of mpif.h's calls, so a missing one is whatever a register held.
bool is_in_fortran_call(const std::vector<Frame>& frames, SourceFinder& finder) {
  const auto own = std::ranges::find_if_not(frames, &Frame::is_in_system_library);
  return own != frames.begin() && own[-1].is_in_library("libmpisim") &&
         fortran_call(finder.symbol_at(own[-1].place));
}

std::vector<Frame> with_sources(const std::vector<Frame>& frames, SourceFinder& finder) {
  std::vector<Frame> shown;
  for (auto frame = frames.begin(); frame != frames.end(); ++frame) {
    if (!frame->is_in_system_library()) {
      for (const SourceLine& line : finder.lines_at(frame->place))
        shown.push_back({frame->place, 0, line});
      shown.back().repeats = frame->repeats;
    } else if (frame + 1 != frames.end() && !frame[1].is_in_system_library()) {
      shown.push_back({frame->place, 0, {name_for_users(finder.symbol_at(frame->place))}});
    }
  }
  while (!shown.empty() && is_start_up_code(shown.back())) shown.pop_back();
  if (shown.size() > 1 && is_fortran_main(shown.back()) && shown.end()[-2].source.line > 0)
    shown.pop_back();
  return shown;
}

}  // namespace

void look_up_sources(std::vector<FindingEntry>& entries) {
  SourceFinder finder;
  for (FindingEntry& entry : entries) {
    for (Party& party : entry.parties) {
      if (entry.kind == "crash" && is_in_fortran_call(party.frames, finder)) {
        entry.remarks.emplace_back(
            "with mpif.h, check that the call ends in ierror and that a status is an array; "
            "`use mpi` has the compiler check both");
      }
      party.frames = with_sources(party.frames, finder);
      // A call site is one line, even in a function that was inlined.
      const bool is_call_site = !party.call.empty() && entry.kind != "abort";
      if (is_call_site && party.frames.size() > 1) party.frames.resize(1);
      for (RequestOrigin& origin : party.origins) {
        origin.frame.source = finder.lines_at(origin.frame.place).front();
      }
    }
  }
}

}  // namespace mpisim
