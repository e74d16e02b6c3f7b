#include "cli/findings/finding_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "cli/findings/finding_sources.hpp"
#include "cli/terminal/plain_text.hpp"
#include "simulator/sources/source_finder.hpp"

namespace mpisim {
namespace {

constexpr std::size_t most_entries_printed = 20;
constexpr std::size_t most_frames_printed = 16;

std::string line_of_text(int indent, const std::string& text) {
  return std::string(indent, ' ') + without_controls(text) + "\n";
}

/// Breaks a long sentence between words, under its label.
std::string paragraph(const std::string& label, const std::string& sentence) {
  constexpr std::size_t width = 96;
  std::string text;
  std::string line = label;
  std::istringstream words(sentence);
  for (std::string word; words >> word; line += " " + word) {
    if (line.size() + word.size() < width) continue;
    text += line_of_text(2, line);
    line.assign(label.size(), ' ');
  }
  return text + line_of_text(2, line);
}

/// "at ring.c:42 in main", "in main", or "in H5Fopen (libhdf5.so.103)".
std::string place_of(const Frame& frame) {
  if (frame.source.line > 0) return "at " + describe(frame.source);
  const std::string file = std::filesystem::path(frame.place.file).filename();
  if (frame.source.function.empty()) return file.empty() ? "at an unknown place" : "in " + file;
  const bool names_library = file.find(".so") != std::string::npos && !frame.is_in_system_library();
  return "in " + frame.source.function + (names_library ? " (" + file + ")" : "");
}

std::string text_of_frames(const std::vector<Frame>& frames) {
  std::string text;
  for (std::size_t index = 0; index < std::min(frames.size(), most_frames_printed); ++index) {
    const Frame& frame = frames[index];
    const std::string repeats =
        frame.repeats > 0 ? fmt::format(", {} times over", frame.repeats + 1) : "";
    text += line_of_text(4, (index > 0 ? "called " : "") + place_of(frame) + repeats);
  }
  return frames.size() > most_frames_printed ? text + line_of_text(4, "and so on") : text;
}

std::string text_of_party(const Party& party) {
  const std::string what = party.state.empty() ? party.call : party.state;
  const std::string head = party.ranks.text() + (what.empty() ? "" : ": " + what);
  std::string text;
  if (party.state.empty() && party.frames.size() == 1) {
    text = line_of_text(2, head + " " + place_of(party.frames.front()));
  } else {
    text = line_of_text(2, head) + text_of_frames(party.frames);
  }
  for (const RequestOrigin& origin : party.origins) {
    text +=
        line_of_text(4, fmt::format("for a request of {} {}", origin.call, place_of(origin.frame)));
  }
  for (const std::string& note : party.notes) text += line_of_text(4, note);
  return text;
}

/// Only the user's executable counts: few can rebuild a library.
bool lacks_lines(const FindingEntry& entry) {
  return std::ranges::any_of(entry.parties, [](const Party& party) {
    const auto is_bare = [](const Frame& frame) {
      return !frame.place.file.empty() && frame.place.file.find(".so") == std::string::npos;
    };
    const auto has_line = [](const Frame& frame) { return frame.source.line > 0; };
    return std::ranges::any_of(party.frames, is_bare) &&
           std::ranges::none_of(party.frames, has_line);
  });
}

void print_entry(const FindingEntry& entry) {
  static bool has_asked_for_lines = false;
  std::string text = text_of(entry);
  if (!has_asked_for_lines && lacks_lines(entry)) {
    text += paragraph("note:", "Compile with -g to see files and lines.");
    has_asked_for_lines = true;
  }
  fmt::print(stderr, "{}", text);
}

}  // namespace

std::string text_of(const FindingEntry& entry) {
  const char* severity = entry.severity == Severity::error ? "error" : "warning";
  std::string text =
      line_of_text(0, fmt::format("mpisim: {}: {} [{}]", severity, entry.what, entry.kind));
  for (const Party& party : entry.parties) text += text_of_party(party);
  for (const std::string& remark : entry.remarks) text += line_of_text(2, remark);
  return entry.cure.empty() ? text : text + paragraph("hint:", entry.cure);
}

void print_findings(const std::vector<FindingEntry>& entries) {
  std::vector<const FindingEntry*> along_the_way;
  for (const FindingEntry& entry : entries) {
    if (entry.timing == FindingEntry::Timing::along_the_way) along_the_way.push_back(&entry);
  }
  std::stable_partition(along_the_way.begin(), along_the_way.end(), [](const FindingEntry* entry) {
    return entry->severity == Severity::error;
  });
  const std::size_t shown = std::min(along_the_way.size(), most_entries_printed);
  for (std::size_t index = 0; index < shown; ++index) print_entry(*along_the_way[index]);
  if (shown < along_the_way.size()) {
    fmt::print(stderr, "mpisim: and {} more findings, which --findings lists\n",
               along_the_way.size() - shown);
  }
  for (const FindingEntry& entry : entries) {
    if (entry.timing == FindingEntry::Timing::fatal) print_entry(entry);
  }
}

void print_urgent_finding(const FindingEntry& entry) {
  std::vector<FindingEntry> alone{entry};
  look_up_sources(alone);
  print_entry(alone.front());
}

}  // namespace mpisim
