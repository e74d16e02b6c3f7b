#pragma once

#include <vector>

#include "mpi_frontend/rank/lookups.hpp"

// From the arguments of MPI-4's `_c` forms to those of the calls that they pass on to.

namespace mpisim {

/// Throws MpiError if the value is too large for an int.
int narrowed_count(MPI_Count value, const char* argument);

/// A null list stays null, for the call to complain of.
class NarrowedList {
 public:
  NarrowedList(const MPI_Count* values, MPI_Count length, const char* argument);
  const int* data() const { return values_.empty() ? nullptr : values_.data(); }

 private:
  std::vector<int> values_;
};

/// Lends a call an int, and at its own end stores that in the program's wider variable.
class WidenedResult {
 public:
  explicit WidenedResult(MPI_Count* result) : result_(result) {}
  WidenedResult(const WidenedResult&) = delete;
  WidenedResult& operator=(const WidenedResult&) = delete;
  ~WidenedResult() {
    if (is_lent_) *result_ = value_;
  }

  int* place();
  /// For a variable that the call reads too.
  int* place_with_value(const char* argument);

 private:
  MPI_Count* result_;
  int value_ = 0;
  bool is_lent_ = false;
};

// The lengths of collectives' lists. Elsewhere than at the root, its lists need not exist.
int peers_if_root(const Communicator& comm, int root);
int source_count(const Communicator& comm);
int destination_count(const Communicator& comm);

}  // namespace mpisim
