#include "mpi_frontend/fortran/attribute_values.hpp"

#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/binding/c_call.hpp"
#include "mpi_frontend/fortran/arguments.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

namespace mpisim::fortran {
namespace {

/// Null only if a profiling tool answered the C call itself.
AttributeValue* stored_value(int object, int keyval) {
  return find_attribute(calling_rank(), object, c_keyval(keyval));
}

}  // namespace

void keep_as_integer(int object, int keyval, MPI_Fint value) {
  const LockedRank locked(calling_rank());
  if (auto* stored = stored_value(object, keyval)) *stored = AttributeValue::of_int(value);
}

void keep_as_integer(int object, int keyval, MPI_Aint value) {
  const LockedRank locked(calling_rank());
  if (auto* stored = stored_value(object, keyval)) *stored = AttributeValue::of_aint(value);
}

MPI_Aint attribute_as_integer(int object, int keyval) {
  const LockedRank locked(calling_rank());
  const AttributeValue* stored = stored_value(object, keyval);
  return stored != nullptr ? stored->for_fortran() : 0;
}

}  // namespace mpisim::fortran
