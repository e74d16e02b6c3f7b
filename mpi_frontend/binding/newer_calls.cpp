// The calls of MPI-4 that follow no rule of generator/newer_calls.py. mpi.h does not declare them.
#include <mpi.h>

#include <algorithm>
#include <climits>

#include "mpi_frontend/binding/c_call.hpp"
#include "mpi_frontend/binding/large_counts.hpp"
#include "mpi_frontend/operations/operation_handles.hpp"

using namespace mpisim;

#pragma GCC visibility push(default)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-declarations"
extern "C" {

int PMPI_Op_create_c(Operation::UserFunction* user_fn, int commute, MPI_Op* op) {
  const OuterCaller outer(__builtin_return_address(0));
  const int error = PMPI_Op_create(user_fn, commute, op);
  if (error != MPI_SUCCESS) return error;
  const_cast<Operation&>(find_op(calling_rank(), *op, "op")).takes_large_count = true;
  return MPI_SUCCESS;
}

// The constructors have narrowed their arguments, so no type has large counts to give back.
int PMPI_Type_get_envelope_c(MPI_Datatype datatype, MPI_Count* num_integers,
                             MPI_Count* num_addresses, MPI_Count* num_large_counts,
                             MPI_Count* num_datatypes, int* combiner) {
  const OuterCaller outer(__builtin_return_address(0));
  if (num_large_counts != nullptr) *num_large_counts = 0;
  return PMPI_Type_get_envelope(datatype, WidenedResult(num_integers).place(),
                                WidenedResult(num_addresses).place(),
                                WidenedResult(num_datatypes).place(), combiner);
}

int PMPI_Type_get_contents_c(MPI_Datatype datatype, MPI_Count max_integers, MPI_Count max_addresses,
                             MPI_Count /*max_large_counts*/, MPI_Count max_datatypes,
                             int* array_of_integers, MPI_Aint* array_of_addresses,
                             MPI_Count* /*array_of_large_counts*/,
                             MPI_Datatype* array_of_datatypes) {
  const OuterCaller outer(__builtin_return_address(0));
  const auto room = [](MPI_Count most) { return std::clamp<MPI_Count>(most, INT_MIN, INT_MAX); };
  return PMPI_Type_get_contents(datatype, room(max_integers), room(max_addresses),
                                room(max_datatypes), array_of_integers, array_of_addresses,
                                array_of_datatypes);
}

/// Unlike the older calls' lengths, `buflen` counts the terminator.
int PMPI_Info_get_string(MPI_Info info, const char* key, int* buflen, char* value, int* flag) {
  const OuterCaller outer(__builtin_return_address(0));
  const int room = buflen != nullptr ? *buflen : 0;
  const int error = PMPI_Info_get_valuelen(info, key, buflen, flag);
  if (error != MPI_SUCCESS || *flag == 0 || buflen == nullptr) return error;
  ++*buflen;
  return room == 0 ? MPI_SUCCESS : PMPI_Info_get(info, key, room - 1, value, flag);
}

[[gnu::weak, gnu::alias("PMPI_Op_create_c")]] decltype(PMPI_Op_create_c) MPI_Op_create_c;
[[gnu::weak,
  gnu::alias(
      "PMPI_Type_get_envelope_c")]] decltype(PMPI_Type_get_envelope_c) MPI_Type_get_envelope_c;
[[gnu::weak,
  gnu::alias(
      "PMPI_Type_get_contents_c")]] decltype(PMPI_Type_get_contents_c) MPI_Type_get_contents_c;
[[gnu::weak,
  gnu::alias("PMPI_Info_get_string")]] decltype(PMPI_Info_get_string) MPI_Info_get_string;

}  // extern "C"
#pragma GCC diagnostic pop
#pragma GCC visibility pop
