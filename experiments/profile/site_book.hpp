#pragma once

#include <map>

#include "experiments/report/run_profile.hpp"
#include "simulator/recording/events.hpp"
#include "simulator/sources/source_finder.hpp"

namespace mpisim {

/// Gives the call sites of all processes one numbering. Calls that the compiler has copied from one
/// line are one site.
class SiteBook {
 public:
  /// Processes count from 0. Gives the site if it is new to the whole job, else null.
  const SiteProfile* add(int process, const recording::NamedSite& named);
  SiteIndex index_of(int process, std::uint32_t number) const {
    return by_process_.at(process).at(number);
  }

  std::vector<SiteProfile> sites;

 private:
  SiteIndex find_or_make(const recording::NamedSite& named);

  SourceFinder finder_;
  std::vector<std::vector<SiteIndex>> by_process_;
  std::map<std::pair<std::string, CodePlace>, SiteIndex> by_address_;
  std::map<std::tuple<std::string, std::string, int>, SiteIndex> by_line_;
};

}  // namespace mpisim
