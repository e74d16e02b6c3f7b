#pragma once

#include <exception>
#include <optional>

#include "mpi_frontend/collectives/between_groups.hpp"
#include "mpi_frontend/collectives/kept_arguments.hpp"

namespace mpisim {

/// A non-blocking collective. It holds what a blocking one has on its stack, and its task moves on
/// whenever the rank handles an arrival, in whichever call.
class CollectiveRequest final : public Request {
 public:
  /// Counts as a collective call on `comm`. Errors go to the handler of `site`.
  CollectiveRequest(Rank& rank, Communicator& comm, ErrorSite& site);

  /// Runs `task` up to its first pause, and gives the request a handle.
  static MPI_Request launch(std::unique_ptr<CollectiveRequest> request, Task task);

  CollectiveCall& call() { return call_; }
  collectives::Team& team() { return team_; }
  /// For an intercommunicator.
  collectives::TwoTeams teams() { return {team_, local_team_}; }
  KeptArguments& keep() { return kept_; }
  using Request::outcome;

  void report(Rank& rank, MPI_Status* status) override;
  bool is_collective() const override { return true; }
  std::string describe(Rank& rank) const override;

 private:
  Task complete_after(Task task);

  Ref<Communicator> comm_;
  Ref<ErrorSite> site_;
  KeptArguments kept_;
  CollectiveCall call_;
  CollectiveCall local_call_;
  collectives::Team team_;
  collectives::Team local_team_;
  std::optional<Task> task_;  ///< After all that it refers to, so as to be destroyed first.
  std::optional<MpiError> failure_;
  std::exception_ptr other_exception_;  ///< Such as from an operation of the program's.
};

}  // namespace mpisim
