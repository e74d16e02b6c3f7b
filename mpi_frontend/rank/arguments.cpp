#include "mpi_frontend/rank/arguments.hpp"

#include <fmt/core.h>

namespace mpisim {

void reject_value(int error_class, const char* argument, long value, std::string_view rule) {
  throw MpiError{error_class, fmt::format("{} is {}, but {}", argument, value, rule)};
}

void reject_null(const char* argument) {
  throw MpiError{
      .error_class = MPI_ERR_ARG,
      .message = fmt::format("{} is a null pointer", argument),
      .cure = "Pass a real address; only a result status can be left out, with MPI_STATUS_IGNORE."};
}

void reject_rank(int error_class, const char* argument, int value, int size) {
  reject_value(error_class, argument, value,
               size > 0 ? fmt::format("the ranks are 0 to {}", size - 1) : "the group is empty");
}

void reject_tag(const char* argument, int tag) {
  reject_value(MPI_ERR_TAG, argument, tag, fmt::format("tags are 0 to {}", largest_tag));
}

void check_status(const MPI_Status* status, const char* argument) {
  check_pointer(status, argument);
  if (status != MPI_STATUS_IGNORE) return;
  throw MpiError{MPI_ERR_ARG, fmt::format("{} must not be MPI_STATUS_IGNORE", argument)};
}

int store_string(std::string_view text, char* into, int capacity) {
  const std::size_t length = text.copy(into, capacity - 1);
  into[length] = '\0';
  return static_cast<int>(length);
}

const Datatype& find_committed_datatype(Rank& rank, MPI_Datatype handle, const char* argument) {
  const Datatype& type = find_datatype(rank, handle, argument);
  if (type.is_committed()) return type;
  throw MpiError{MPI_ERR_TYPE, fmt::format("{} is not committed: call MPI_Type_commit", argument)};
}

TypedBuffer examine_buffer(Rank& rank, const void* address, int count, MPI_Datatype datatype,
                           const char* address_name, const char* count_name,
                           const char* type_name) {
  check_count(count, count_name);
  // MPICH lets an empty buffer have no type, and programs rely on it.
  if (count == 0 && datatype == MPI_DATATYPE_NULL) return {address};
  const Datatype& type = find_committed_datatype(rank, datatype, type_name);
  std::int64_t size = 0;
  if (__builtin_mul_overflow(count, type.size(), &size)) {
    reject_value(MPI_ERR_COUNT, count_name, count, "no memory holds that many of this type");
  }
  if (address == MPI_IN_PLACE && size > 0) {
    throw MpiError{.error_class = MPI_ERR_BUFFER,
                   .message = fmt::format("{} must not be MPI_IN_PLACE", address_name),
                   .cure =
                       "Pass MPI_IN_PLACE only in a collective within one group, as sendbuf (in a "
                       "scatter, recvbuf), and only at the root if there is one."};
  }
  // Null is also MPI_BOTTOM, for a type that holds addresses. None lies in the first page.
  constexpr Displacement lowest_address = 4096;
  if (address == nullptr && size > 0 && type.true_lower_bound() < lowest_address) {
    throw MpiError{.error_class = MPI_ERR_BUFFER,
                   .message = fmt::format("{} is a null pointer", address_name),
                   .cure =
                       "MPI allocates nothing: give the buffer its memory on every rank that uses "
                       "it, also on those that only receive."};
  }
  return {address, count, &type};
}

}  // namespace mpisim
