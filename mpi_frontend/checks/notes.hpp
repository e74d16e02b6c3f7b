#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "mpi_frontend/world/finding.hpp"

// What ranks tell each other through the Backchannel, as bytes.

namespace mpisim::checks {

/// The name of a call or an argument, in plain bytes.
class NotedName {
 public:
  NotedName() = default;
  NotedName(std::string_view name) { name.copy(letters_.data(), letters_.size() - 1); }

  std::string_view text() const { return letters_.data(); }
  bool operator==(const NotedName&) const = default;

 private:
  std::array<char, 40> letters_{};
};

struct NotedCall {
  static NotedCall of(RankId rank, const CallSite& site) {
    return {rank, {site.name}, reinterpret_cast<std::uintptr_t>(site.caller)};
  }
  InvolvedCall involved(std::string note) const {
    return {rank, std::string(name.text()), caller, std::move(note)};
  }

  RankId rank = 0;
  NotedName name;
  std::uintptr_t caller = 0;
};

template <class Plain>
void append_to_note(std::string& note, const Plain& value) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  note.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class Plain>
void append_to_note(std::string& note, const std::vector<Plain>& values) {
  append_to_note(note, values.size());
  for (const Plain& value : values) append_to_note(note, value);
}

template <class Plain>
void take_from_note(std::string_view& note, Plain& value) {
  std::memcpy(&value, note.data(), sizeof value);
  note.remove_prefix(sizeof value);
}

template <class Plain>
void take_from_note(std::string_view& note, std::vector<Plain>& values) {
  std::size_t size = 0;
  take_from_note(note, size);
  values.resize(size);
  for (Plain& value : values) take_from_note(note, value);
}

}  // namespace mpisim::checks
