#include "cli/findings/finding_sources.hpp"

#include <algorithm>
#include <filesystem>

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

/// Of two names for one function, users know the one without the P.
std::string name_for_users(const std::string& symbol) {
  return symbol.starts_with("PMPI_") ? symbol.substr(1) : symbol;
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
