#pragma once

#include <optional>
#include <string>

#include "mpi_frontend/io/data_movement.hpp"
#include "mpi_frontend/messaging/completion.hpp"
#include "mpi_frontend/objects/request.hpp"

namespace mpisim {

/// The time that the storage takes for one operation, whose real work is already done.
class StorageRequest final : public Request, private Completion {
 public:
  /// The request reports `failure`, if there is one, on completion.
  StorageRequest(Rank& rank, std::string file_name, Moved moved = {},
                 std::optional<MpiError> failure = {});

  void wait(Rank& rank) const;
  /// These two are known from the start.
  Bytes size() { return outcome().size; }
  const std::optional<MpiError>& failure() const { return failure_; }

  void report(Rank& rank, MPI_Status* status) override;
  bool delays_finalize() const override { return true; }
  std::string describe(Rank& rank) const override;

 private:
  void on_completion(Rank& rank) override { complete(rank); }

  std::string file_name_;
  std::optional<MpiError> failure_;
};

/// Call before an operation that moves no data, such as opening. It takes the storage's latency
/// whether or not the operation then fails, so a loop that waits for a file lets others run.
void visit_storage(Rank& rank, const DiskFile& disk);

}  // namespace mpisim
