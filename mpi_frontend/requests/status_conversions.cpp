// Fortran's status is an array, and Fortran 2008's a type, with the layout of C's structure.

#include <cstring>

#include "calls/conversions.hpp"
#include "mpi_frontend/objects/error.hpp"

namespace mpisim {
namespace {

void check_fortran_status(const MPI_Fint* f_status) {
  if (f_status != MPI_F_STATUS_IGNORE && f_status != MPI_F_STATUSES_IGNORE) return;
  throw MpiError{MPI_ERR_ARG, "f_status must not be Fortran's MPI_STATUS_IGNORE"};
}

void check_f08_status(const MPI_F08_status* f08_status) {
  if (f08_status != MPI_F08_STATUS_IGNORE && f08_status != MPI_F08_STATUSES_IGNORE) return;
  throw MpiError{MPI_ERR_ARG, "f08_status must not be Fortran's MPI_STATUS_IGNORE"};
}

}  // namespace

void calls::status_c2f(Rank&, const MPI_Status& c_status, std::span<MPI_Fint> f_status) {
  check_fortran_status(f_status.data());
  std::memcpy(f_status.data(), &c_status, sizeof(MPI_Status));
}

void calls::status_f2c(Rank&, std::span<const MPI_Fint> f_status, MPI_Status& c_status) {
  check_fortran_status(f_status.data());
  std::memcpy(&c_status, f_status.data(), sizeof(MPI_Status));
}

void calls::status_c2f08(Rank&, const MPI_Status& c_status, std::span<MPI_F08_status> f08_status) {
  check_f08_status(f08_status.data());
  std::memcpy(f08_status.data(), &c_status, sizeof(MPI_Status));
}

void calls::status_f082c(Rank&, std::span<const MPI_F08_status> f08_status, MPI_Status& c_status) {
  check_f08_status(f08_status.data());
  std::memcpy(&c_status, f08_status.data(), sizeof(MPI_Status));
}

void calls::status_f2f08(Rank& rank, std::span<const MPI_Fint> f_status,
                         std::span<MPI_F08_status> f08_status) {
  MPI_Status c_status;
  status_f2c(rank, f_status, c_status);
  status_c2f08(rank, c_status, f08_status);
}

void calls::status_f082f(Rank& rank, std::span<const MPI_F08_status> f08_status,
                         std::span<MPI_Fint> f_status) {
  MPI_Status c_status;
  status_f082c(rank, f08_status, c_status);
  status_c2f(rank, c_status, f_status);
}

}  // namespace mpisim
