#pragma once

#include <vector>

#include "mpi_frontend/collectives/parts.hpp"
#include "mpi_frontend/collectives/scratch.hpp"
#include "mpi_frontend/collectives/team.hpp"

namespace mpisim::collectives {

/// Room for the parts of all ranks, packed, and turned so that segment 0 is that of `first_rank`.
class PackedParts {
 public:
  PackedParts(const Parts& parts, int ranks, int first_rank);

  Segments segments() const {
    return {room_.buffer(), ranks_, starts_.empty() ? nullptr : starts_.data()};
  }

  void fill(Team& team) const;
  void deliver(Team& team) const;

 private:
  template <class Visitor>
  void for_each_stretch(Visitor visit) const;

  Parts parts_;
  int ranks_;
  int first_rank_;
  Scratch room_;
  std::vector<Count> starts_;  ///< Empty for like parts.
};

}  // namespace mpisim::collectives
