#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mpi_frontend/world/finding.hpp"
#include "simulator/diagnosis/rank_set.hpp"
#include "simulator/sources/code_place.hpp"

namespace mpisim {

/// One level of a backtrace.
struct Frame {
  /// That of a call, from the place that it returns to.
  static Frame of_call(CodePlace returns_to) {
    return {{std::move(returns_to.file), returns_to.offset - 1}};
  }
  /// Whether it is ours or a language's runtime, in which users need not look.
  bool is_in_system_library() const;
  bool is_in_library(const std::string& start_of_name) const;

  CodePlace place;
  int repeats = 0;    ///< How many more of the same follow, in a recursion.
  SourceLine source;  ///< Empty until `mpisim` looks it up.
};

/// The call that started a request.
struct RequestOrigin {
  std::string call;
  Frame frame;
};

/// Ranks that have the same part in a finding.
struct Party {
  RankSet ranks;
  std::string call;           ///< Empty if they are not in MPI.
  std::string state;          ///< Such as "blocked in MPI_Recv from rank 1". Empty: just the call.
  std::vector<Frame> frames;  ///< From the innermost on. A call has one, if its place is known.
  std::vector<std::string> notes;
  std::vector<RequestOrigin> origins;
};

/// A finding as the user gets it: for all ranks that share it, and with places for addresses.
struct FindingEntry {
  enum class Timing : std::uint8_t {
    along_the_way,
    urgent,  ///< To be shown at once, since the job may never end.
    fatal,
  };

  std::string kind;
  Severity severity = Severity::error;
  std::string what;
  std::string cure;
  std::vector<Party> parties;
  std::vector<std::string> remarks;  ///< Such as "cycle: ...".
  Timing timing = Timing::along_the_way;
};

using CodeLocator = std::function<CodePlace(RankId rank, std::uintptr_t address)>;

// For wire.hpp.
inline auto members(Frame& of) { return std::tie(of.place, of.repeats); }
inline auto members(RequestOrigin& of) { return std::tie(of.call, of.frame); }
inline auto members(Party& of) {
  return std::tie(of.ranks, of.call, of.state, of.frames, of.notes, of.origins);
}
inline auto members(FindingEntry& of) {
  return std::tie(of.kind, of.severity, of.what, of.cure, of.parties, of.remarks, of.timing);
}

}  // namespace mpisim
