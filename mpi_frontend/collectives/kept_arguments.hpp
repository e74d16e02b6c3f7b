#pragma once

#include <forward_list>
#include <optional>
#include <vector>

#include "mpi_frontend/collectives/parts.hpp"
#include "mpi_frontend/operations/reduction.hpp"

namespace mpisim {

/// Gives the arguments of a non-blocking collective in a form that outlives its call, as long as
/// this object lives. The program may then free the types, and reuse the lists of counts.
class KeptArguments {
 public:
  explicit KeptArguments(int peers) : peers_(peers) {}

  TypedBuffer operator()(const TypedBuffer& buffer);
  Parts operator()(const Parts& parts);
  /// These two at most once each.
  Segments operator()(const Segments& segments);
  const Reduction& operator()(const Reduction& reduction);

 private:
  int peers_;
  std::vector<DatatypeRef> types_;
  std::forward_list<std::vector<int>> number_lists_;
  std::forward_list<std::vector<DatatypeRef>> type_lists_;
  std::vector<Count> starts_;
  std::optional<Reduction> reduction_;
};

}  // namespace mpisim
