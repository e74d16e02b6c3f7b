#pragma once

#include <string>
#include <vector>

#include "experiments/charts/page.hpp"
#include "experiments/report/run_profile.hpp"
#include "platforms/topology/topology.hpp"

namespace mpisim::report {

/// A link, a node's memory or the storage.
struct LoadedPart {
  std::string label;   ///< "edge0 → spine1"
  std::string phrase;  ///< "the link from edge0 to spine1"
  LinkLoad load;
};

/// The few that were in use for longest, in descending order.
std::vector<LoadedPart> busiest_parts(const RunProfile& profile, const Topology& topology);

charts::View busiest_view(const std::vector<LoadedPart>& busiest);
charts::View matrix_view(const TrafficMatrix& matrix, std::size_t ranks);
/// The platform's `topology`, coloured by the load on its links.
charts::View network_view(const RunProfile& profile, const Platform& platform,
                          const Topology& topology);

}  // namespace mpisim::report
