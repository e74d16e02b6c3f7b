#pragma once

#include <mpi_constants.h>

#include <algorithm>
#include <map>

namespace mpisim {

/// What a rank has attached to a dynamic window, by address. Regions may overlap, which the
/// standard forbids, but MPICH accepts and programs rely on.
class AttachedMemory {
 public:
  void attach(MPI_Aint begin, MPI_Aint end) { ends_.emplace(begin, end); }

  /// False if no region begins there.
  bool detach(MPI_Aint begin) {
    const auto found = ends_.lower_bound(begin);
    if (found == ends_.end() || found->first != begin) return false;
    ends_.erase(found);
    return true;
  }

  /// Whether each byte is in some region.
  bool covers(MPI_Aint begin, MPI_Aint end) const {
    while (begin < end) {
      const auto holder =
          std::find_if(std::make_reverse_iterator(ends_.upper_bound(begin)), ends_.rend(),
                       [&](auto each) { return each.second > begin; });
      if (holder == ends_.rend()) return false;
      begin = holder->second;
    }
    return true;
  }

 private:
  std::multimap<MPI_Aint, MPI_Aint> ends_;
};

}  // namespace mpisim
