#pragma once

#include <otf2/otf2.h>

#include <map>
#include <optional>

#include "experiments/profile/communicator_book.hpp"

namespace mpisim {

/// Throws std::runtime_error unless the library's call succeeded.
void check_otf2(OTF2_ErrorCode code);
template <class Handle>
Handle* checked_otf2(Handle* handle) {
  if (handle == nullptr) check_otf2(OTF2_ERROR_PROCESSED_WITH_FAULTS);
  return handle;
}

/// What a trace's events refer to by number. A rank is a location, with its own number.
class Otf2Definitions {
 public:
  Otf2Definitions(const RunProfile& profile, const std::vector<CommunicatorNote>& communicators,
                  const std::vector<std::string>& phases);

  // Each call site is a region, with its own number. The phases' and the program's follow.
  OTF2_RegionRef region_of_phase(std::size_t phase) const { return profile_.sites.size() + phase; }
  OTF2_RegionRef region_of_program() const { return region_of_phase(phases_.size()); }
  /// None unless it is one of the blocking collectives that the format has names for.
  std::optional<OTF2_CollectiveOp> collective_at(SiteIndex site) const {
    return collectives_[site];
  }
  /// None for one that only the library uses, such as a window's.
  std::optional<OTF2_CommRef> communicator(const Membership& member) const;

  void write(OTF2_GlobalDefWriter* writer, const std::vector<std::uint64_t>& events_by_rank);

 private:
  OTF2_StringRef text(const std::string& words);
  void write_ranks(const std::vector<std::uint64_t>& events_by_rank);
  void write_regions();
  void write_communicators();
  OTF2_GroupRef write_group(OTF2_GroupType type,
                            const std::vector<CommunicatorNote::Members>& ranges);

  const RunProfile& profile_;
  const std::vector<CommunicatorNote>& communicators_;
  const std::vector<std::string>& phases_;
  std::vector<std::optional<OTF2_CollectiveOp>> collectives_;
  std::map<Membership, OTF2_CommRef> by_member_;
  OTF2_GlobalDefWriter* writer_ = nullptr;
  std::map<std::string, OTF2_StringRef> texts_;
  OTF2_GroupRef groups_ = 0;
};

}  // namespace mpisim
