#pragma once

#include <mpi_constants.h>

#include <memory>

#include "mpi_frontend/fortran/array_section.hpp"

namespace mpisim::fortran {

/// Turns the buffers of one call from mpi_f08 into what C takes. Without gaps, that is an address.
/// It must live until C's call has returned.
class SectionArguments {
 public:
  struct Typed {
    void* address;
    int count;
    MPI_Datatype datatype;
  };

  /// Errors go to the handler of `owner`, which is Fortran's handle of any kind that has one.
  SectionArguments(const char* call, int owner);
  ~SectionArguments();

  /// For an argument of which only the address, or the first element, matters.
  static void* start_of(const ArraySection& section);
  /// For memory that MPI keeps, which must have no gaps.
  void* whole(const ArraySection& section);
  /// For a buffer with a count and a type of its own: a datatype steps over the gaps.
  Typed described(const ArraySection& section, int count, MPI_Datatype datatype);
  /// For the others, as in collectives: a copy without gaps, which goes back if it `is_written`.
  void* staged(const ArraySection& section, bool is_written);

  /// Once it is not MPI_SUCCESS, the handler has been called and C's call must be left out.
  int error() const { return error_; }
  /// Keeps the copies until the request that C's call has given is complete.
  void hand_copies_to(MPI_Request request);

 private:
  struct Temporaries;
  Temporaries& temporaries();

  const char* call_;
  int owner_;
  int error_ = MPI_SUCCESS;
  std::unique_ptr<Temporaries> temporaries_;
};

}  // namespace mpisim::fortran
