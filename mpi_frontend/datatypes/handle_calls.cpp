#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "calls/datatypes.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/datatypes/constructors.hpp"
#include "mpi_frontend/datatypes/fortran_kinds.hpp"
#include "mpi_frontend/datatypes/handles.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

/// Asking for a Fortran kind again gives the same handle, since none can be freed.
struct FortranKindHandles : RankPart {
  std::map<std::pair<Combiner, std::vector<int>>, MPI_Datatype> handles;
};

MPI_Datatype fortran_kind_handle(Rank& rank, const Recipe& recipe) {
  auto& handles = rank.part<FortranKindHandles>().handles;
  const auto key = std::pair(recipe.combiner, recipe.integers);
  if (const auto known = handles.find(key); known != handles.end()) return known->second;
  const int precision = recipe.integers.front();
  const int range = recipe.integers.back();
  if (precision == MPI_UNDEFINED && range == MPI_UNDEFINED) {
    throw MpiError{MPI_ERR_ARG, "a precision or a range must be given, not only MPI_UNDEFINED"};
  }
  for (const auto& [argument, value] : {std::pair("r", range), std::pair("p", precision)}) {
    if (value < 0 && value != MPI_UNDEFINED) {
      reject_value(MPI_ERR_ARG, argument, value, "must be MPI_UNDEFINED if it is negative");
    }
  }
  DatatypeRef type = make_fortran_kind(recipe);
  if (!type && recipe.combiner == Combiner::f90_integer) {
    reject_value(MPI_ERR_ARG, "r", range, "no kind of integer has that range");
  }
  if (!type) {
    throw MpiError{
        MPI_ERR_ARG,
        fmt::format("p is {} and r is {}, but no kind of real has that precision and range",
                    precision, range)};
  }
  return handles[key] = rank.datatypes.add(std::move(type));
}

void check_room(std::size_t given, std::size_t needed, const char* argument) {
  if (given >= needed) return;
  reject_value(MPI_ERR_ARG, argument, given, fmt::format("the datatype needs {}", needed));
}

}  // namespace

MPI_Datatype handle_for(Rank& rank, const DatatypeRef& type) {
  if (type->is_predefined()) return type->predefined()->handle;
  if (is_fortran_kind(*type)) return fortran_kind_handle(rank, recipe_of(*type));
  return rank.datatypes.add(type);
}

void calls::type_commit(Rank& rank, MPI_Datatype& datatype) {
  find_datatype(rank, datatype, "datatype").commit();
}

void calls::type_dup(Rank& rank, MPI_Datatype oldtype, MPI_Datatype& newtype) {
  const MPI_Datatype made =
      rank.datatypes.add(make_duplicate(find_datatype(rank, oldtype, "oldtype")));
  try {
    copy_attributes(rank, oldtype, made);
  } catch (...) {
    rank.datatypes.remove(made);
    newtype = MPI_DATATYPE_NULL;
    throw;
  }
  newtype = made;
}

void calls::type_free(Rank& rank, MPI_Datatype& datatype) {
  const Datatype& type = find_datatype(rank, datatype, "datatype");
  if (type.is_predefined() || is_fortran_kind(type)) {
    throw MpiError{MPI_ERR_TYPE, "datatype is predefined, and cannot be freed"};
  }
  strip_object(rank, datatype);
  rank.datatypes.remove(std::exchange(datatype, MPI_DATATYPE_NULL));
}

void calls::type_create_f90_integer(Rank& rank, int r, MPI_Datatype& newtype) {
  newtype = fortran_kind_handle(rank, {Combiner::f90_integer, {r}});
}

void calls::type_create_f90_real(Rank& rank, int p, int r, MPI_Datatype& newtype) {
  newtype = fortran_kind_handle(rank, {Combiner::f90_real, {p, r}});
}

void calls::type_create_f90_complex(Rank& rank, int p, int r, MPI_Datatype& newtype) {
  newtype = fortran_kind_handle(rank, {Combiner::f90_complex, {p, r}});
}

void calls::type_match_size(Rank&, int typeclass, int size, MPI_Datatype& datatype) {
  const Datatype* type = match_size(typeclass, size);
  if (type == nullptr) {
    throw MpiError{MPI_ERR_ARG,
                   fmt::format("typeclass {} has no type of size {}", typeclass, size)};
  }
  datatype = type->predefined()->handle;
}

void calls::type_get_envelope(Rank&, const Datatype& datatype, int& num_integers,
                              int& num_addresses, int& num_datatypes, int& combiner) {
  const Recipe& recipe = recipe_of(datatype);
  num_integers = static_cast<int>(recipe.integers.size());
  num_addresses = static_cast<int>(recipe.addresses.size());
  num_datatypes = static_cast<int>(recipe.types.size());
  combiner = static_cast<int>(recipe.combiner);
}

void calls::type_get_contents(Rank& rank, const Datatype& datatype, std::span<int> integers,
                              std::span<MPI_Aint> addresses, std::span<MPI_Datatype> datatypes) {
  if (datatype.is_predefined()) {
    throw MpiError{MPI_ERR_TYPE, fmt::format("datatype is {}, which no constructor made",
                                             datatype.predefined()->name)};
  }
  const Recipe& recipe = recipe_of(datatype);
  check_room(integers.size(), recipe.integers.size(), "max_integers");
  check_room(addresses.size(), recipe.addresses.size(), "max_addresses");
  check_room(datatypes.size(), recipe.types.size(), "max_datatypes");
  std::copy(recipe.integers.begin(), recipe.integers.end(), integers.begin());
  std::copy(recipe.addresses.begin(), recipe.addresses.end(), addresses.begin());
  for (std::size_t i = 0; i < recipe.types.size(); ++i)
    datatypes[i] = handle_for(rank, recipe.types[i]);
}

}  // namespace mpisim
