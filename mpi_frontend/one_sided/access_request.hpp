#pragma once

#include <optional>
#include <string>

#include "mpi_frontend/objects/request.hpp"

namespace mpisim {

/// The request of MPI_Rput and its kin. It is complete unless its access holds it up.
class AccessRequest final : public Request {
 public:
  AccessRequest(Rank& rank, int target) : target_(target) {
    begin();
    complete(rank);
  }

  void hold_up() { begin(); }
  void fail(MpiError error) { failure_ = std::move(error); }
  using Request::complete;

  void report(Rank& rank, MPI_Status* status) override {
    Request::report(rank, status);
    if (failure_) throw MpiError(*failure_);
  }
  std::string describe(Rank&) const override {
    return "an access to the window of rank " + std::to_string(target_);
  }

 private:
  int target_;
  std::optional<MpiError> failure_;
};

}  // namespace mpisim
