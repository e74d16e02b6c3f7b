#pragma once

#include <optional>
#include <vector>

#include "mpi_frontend/checks/call_hooks.hpp"
#include "mpi_frontend/checks/notes.hpp"
#include "mpi_frontend/checks/signature.hpp"
#include "mpi_frontend/operations/operation.hpp"

namespace mpisim::checks {

/// What one rank sends to its peers in a collective call, or expects from them.
class Shares {
 public:
  struct Share {
    const Signature* element = nullptr;  ///< Null if there is nothing to compare.
    Count count = 0;

    Signature signature() const { return element->repeated(count); }
  };

  Shares() = default;
  /// The lists are as in CollectiveBuffers.
  Shares(const std::vector<TypedBuffer>& parts, const std::vector<int>& neighbors,
         Signatures& signatures);

  bool empty() const { return elements_.empty(); }
  bool is_same_for_all() const { return !empty() && counts_.empty(); }
  /// Empty but in a neighbourhood.
  const std::vector<int>& neighbors() const { return neighbors_; }
  Share with(int peer) const;

  void append_to(std::string& note) const;
  void take_from(std::string_view& note);

 private:
  std::vector<Signature> elements_;  ///< One for all parts, or one for each.
  Count common_count_ = 0;
  std::vector<int> counts_;
  std::vector<int> neighbors_;  ///< Ascending, and without those that are neighbours twice.
};

/// What one rank tells the others of its collective call.
struct CollectiveNote {
  struct Facts {
    NotedCall call;
    int rank = 0;
    RankId first_of_group = 0;  ///< Tells the groups of an intercommunicator apart.
    Pattern pattern = Pattern::plain;
    bool is_inter = false;
    bool is_irregular = false;  ///< Two ranks can differ though each agrees with a third.
    bool is_in_place = false;
    std::optional<int> root;
    std::optional<Operation> operation;
  };
  struct Argument {
    NotedName name;
    std::vector<int> values;
  };

  std::string to_bytes() const;
  static CollectiveNote of_bytes(std::string_view bytes);

  Facts facts;
  Shares sent;
  Shares received;
  std::vector<Argument> shared;
};

}  // namespace mpisim::checks
