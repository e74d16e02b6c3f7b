#include <limits>

#include "calls/requests.hpp"
#include "mpi_frontend/datatypes/typed_buffer.hpp"
#include "mpi_frontend/objects/status.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

int count_or_undefined(std::optional<Count> count) {
  if (!count || *count > std::numeric_limits<int>::max()) return MPI_UNDEFINED;
  return static_cast<int>(*count);
}

}  // namespace

void calls::get_count(Rank&, const MPI_Status& status, const Datatype& datatype, int& count) {
  count = count_or_undefined(count_whole(datatype, Outcome::of(status).size));
}

void calls::get_elements(Rank&, const MPI_Status& status, const Datatype& datatype, int& count) {
  count = count_or_undefined(count_elements(datatype, Outcome::of(status).size));
}

void calls::get_elements_x(Rank&, const MPI_Status& status, const Datatype& datatype,
                           MPI_Count& count) {
  count = count_elements(datatype, Outcome::of(status).size).value_or(MPI_UNDEFINED);
}

void calls::test_cancelled(Rank&, const MPI_Status& status, int& flag) {
  flag = Outcome::of(status).cancelled;
}

void calls::status_set_elements(Rank& rank, MPI_Status& status, const Datatype& datatype,
                                int count) {
  status_set_elements_x(rank, status, datatype, count);
}

void calls::status_set_elements_x(Rank&, MPI_Status& status, const Datatype& datatype,
                                  MPI_Count count) {
  check_count(count, "count");
  Outcome outcome = Outcome::of(status);
  outcome.size = size_of_elements(datatype, count);
  outcome.store(&status);
}

void calls::status_set_cancelled(Rank&, MPI_Status& status, bool flag) {
  Outcome outcome = Outcome::of(status);
  outcome.cancelled = flag;
  outcome.store(&status);
}

}  // namespace mpisim
