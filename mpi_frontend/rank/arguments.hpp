#pragma once

#include <span>
#include <string_view>

#include "mpi_frontend/datatypes/typed_buffer.hpp"
#include "mpi_frontend/rank/lookups.hpp"

// Checks of a call's arguments, for the generated bindings and for arguments that only the
// semantics can judge. `argument` is the name that the error gives. Failing is out of line.

namespace mpisim {

/// MPI_TAG_UB.
inline constexpr int largest_tag = (1 << 30) - 1;

/// Throws "`argument` is `value`, but `rule`".
[[noreturn]] void reject_value(int error_class, const char* argument, long value,
                               std::string_view rule);
[[noreturn]] void reject_null(const char* argument);
[[noreturn]] void reject_rank(int error_class, const char* argument, int value, int size);
[[noreturn]] void reject_tag(const char* argument, int tag);

template <class Pointee>
void check_pointer(Pointee* pointer, const char* argument) {
  if (pointer == nullptr) reject_null(argument);
}

inline void check_count(long count, const char* argument) {
  if (count < 0) reject_value(MPI_ERR_COUNT, argument, count, "must not be negative");
}

inline void check_nonnegative(long value, const char* argument) {
  if (value < 0) reject_value(MPI_ERR_ARG, argument, value, "must not be negative");
}

inline void check_dimensions(int value, const char* argument) {
  if (value < 0) reject_value(MPI_ERR_DIMS, argument, value, "must not be negative");
}

inline void check_tag(int tag, const char* argument) {
  if (tag < 0 || tag > largest_tag) reject_tag(argument, tag);
}

inline void check_receive_tag(int tag, const char* argument) {
  if (tag != MPI_ANY_TAG) check_tag(tag, argument);
}

inline void check_rank(const Group& group, int rank, const char* argument) {
  if (rank < 0 || rank >= group.size()) reject_rank(MPI_ERR_RANK, argument, rank, group.size());
}

inline void check_destination(const Communicator& comm, int rank, const char* argument) {
  if (rank != MPI_PROC_NULL) check_rank(comm.peers(), rank, argument);
}

inline void check_source(const Communicator& comm, int rank, const char* argument) {
  if (rank != MPI_ANY_SOURCE) check_destination(comm, rank, argument);
}

inline void check_root(const Communicator& comm, int root, const char* argument) {
  if (comm.is_inter() && (root == MPI_ROOT || root == MPI_PROC_NULL)) return;
  const int size = comm.peers().size();
  if (root < 0 || root >= size) reject_rank(MPI_ERR_ROOT, argument, root, size);
}

template <class Element>
std::span<Element> checked_array(Element* first, int length, const char* argument) {
  if (length < 0) reject_value(MPI_ERR_ARG, argument, length, "no array has that length");
  if (length > 0) check_pointer(first, argument);
  return {first, static_cast<std::size_t>(length)};
}

/// For a status that is read, and so cannot be ignored.
void check_status(const MPI_Status* status, const char* argument);

/// Null if the program ignores them.
inline MPI_Status* wanted_statuses(MPI_Status* statuses, int length, const char* argument) {
  if (length > 0) check_pointer(statuses, argument);
  return statuses == MPI_STATUS_IGNORE ? nullptr : statuses;
}

/// Copies as much of `text` as fits `capacity` with a terminator, and gives the length copied.
int store_string(std::string_view text, char* into, int capacity);

const Datatype& find_committed_datatype(Rank& rank, MPI_Datatype handle, const char* argument);

struct BufferNames {
  const char* address;
  const char* count;
  const char* datatype;
};

/// The general case of `checked_buffer`.
TypedBuffer examine_buffer(Rank& rank, const void* address, int count, MPI_Datatype datatype,
                           const char* address_name, const char* count_name, const char* type_name);

[[gnu::always_inline]] inline TypedBuffer checked_buffer(Rank& rank, const void* address, int count,
                                                         MPI_Datatype datatype, BufferNames names) {
  const Datatype* type = find_predefined_type(datatype);
  if (type != nullptr && count >= 0 && address != nullptr && address != MPI_IN_PLACE) {
    return {address, count, type};
  }
  return examine_buffer(rank, address, count, datatype, names.address, names.count, names.datatype);
}

/// For MPI_IN_PLACE gives that address and no data: the count and the type are not looked at.
inline TypedBuffer checked_buffer_or_in_place(Rank& rank, const void* address, int count,
                                              MPI_Datatype datatype, BufferNames names) {
  if (address == MPI_IN_PLACE) return {address};
  return checked_buffer(rank, address, count, datatype, names);
}

}  // namespace mpisim
