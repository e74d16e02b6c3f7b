#include "mpi_frontend/datatypes/fortran_kinds.hpp"

#include <mpi_constants.h>

#include "mpi_frontend/datatypes/predefined.hpp"

namespace mpisim {
namespace {

struct NumberKind {
  Combiner combiner;
  int precision;
  int range;
  MPI_Datatype handle;
};

/// Narrowest first.
constexpr NumberKind number_kinds[] = {
    {Combiner::f90_integer, 0, 2, MPI_INTEGER1},
    {Combiner::f90_integer, 0, 4, MPI_INTEGER2},
    {Combiner::f90_integer, 0, 9, MPI_INTEGER4},
    {Combiner::f90_integer, 0, 18, MPI_INTEGER8},
    {Combiner::f90_real, 6, 37, MPI_REAL4},
    {Combiner::f90_real, 15, 307, MPI_REAL8},
    {Combiner::f90_real, 18, 4931, MPI_LONG_DOUBLE},
    {Combiner::f90_real, 33, 4931, MPI_REAL16},
    {Combiner::f90_complex, 6, 37, MPI_COMPLEX8},
    {Combiner::f90_complex, 15, 307, MPI_COMPLEX16},
    {Combiner::f90_complex, 18, 4931, MPI_C_LONG_DOUBLE_COMPLEX},
    {Combiner::f90_complex, 33, 4931, MPI_COMPLEX32},
};

Combiner combiner_of_class(int type_class) {
  switch (type_class) {
    case MPI_TYPECLASS_INTEGER:
      return Combiner::f90_integer;
    case MPI_TYPECLASS_REAL:
      return Combiner::f90_real;
    case MPI_TYPECLASS_COMPLEX:
      return Combiner::f90_complex;
    default:
      return Combiner::named;
  }
}

}  // namespace

DatatypeRef make_fortran_kind(Recipe recipe) {
  static_assert(MPI_UNDEFINED < 0, "an undefined precision or range asks for nothing");
  const int precision = recipe.integers.size() == 2 ? recipe.integers.front() : 0;
  const int range = recipe.integers.back();
  for (const NumberKind& kind : number_kinds) {
    if (kind.combiner != recipe.combiner || kind.precision < precision || kind.range < range) {
      continue;
    }
    const Block number{0, 1, find_predefined_type(kind.handle)};
    DatatypeRef type = assemble({.blocks = {number}}, std::move(recipe));
    type->commit();
    return type;
  }
  return {};
}

bool is_fortran_kind(const Datatype& type) {
  const Combiner combiner = recipe_of(type).combiner;
  return combiner == Combiner::f90_integer || combiner == Combiner::f90_real ||
         combiner == Combiner::f90_complex;
}

const Datatype* match_size(int type_class, int size) {
  for (const NumberKind& kind : number_kinds) {
    const Datatype* type = find_predefined_type(kind.handle);
    // REAL*10 also takes 16 bytes, but its types are C's.
    if (type->predefined()->representation == Representation::real80) continue;
    if (kind.combiner == combiner_of_class(type_class) && type->extent() == size) return type;
  }
  return nullptr;
}

}  // namespace mpisim
