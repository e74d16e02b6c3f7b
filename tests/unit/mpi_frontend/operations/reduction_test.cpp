#include "mpi_frontend/operations/reduction.hpp"

#include <doctest/doctest.h>
#include <mpi.h>

#include <array>
#include <climits>
#include <complex>

#include "mpi_frontend/datatypes/constructors.hpp"

using namespace mpisim;

namespace {

Operation builtin(MPI_Op op) { return *find_predefined_operation(op); }

std::optional<Reduction> reduction_of(MPI_Op op, MPI_Datatype type) {
  return Reduction::find(builtin(op), *find_predefined_type(type), type);
}

template <class Value>
Value reduced(MPI_Op op, MPI_Datatype type, Value left, Value right) {
  const std::optional<Reduction> reduction = reduction_of(op, type);
  CHECK(reduction.has_value());
  if (reduction) reduction->apply(&left, &right, 1);
  return right;
}

}  // namespace

TEST_CASE("each operation on integers") {
  const std::pair<MPI_Op, int> results[] = {
      {MPI_MAX, 12}, {MPI_MIN, -6}, {MPI_SUM, 6},  {MPI_PROD, -72}, {MPI_LAND, 1},
      {MPI_LOR, 1},  {MPI_LXOR, 0}, {MPI_BAND, 8}, {MPI_BOR, -2},   {MPI_BXOR, -10}};
  for (const auto& [op, result] : results) {
    CHECK(reduced<signed char>(op, MPI_SIGNED_CHAR, 12, -6) == result);
    CHECK(reduced<short>(op, MPI_SHORT, 12, -6) == result);
    CHECK(reduced<int>(op, MPI_INT, 12, -6) == result);
    CHECK(reduced<long>(op, MPI_AINT, 12, -6) == result);
  }
  CHECK(reduced<unsigned char>(MPI_MAX, MPI_UNSIGNED_CHAR, 200, 100) == 200);
  CHECK(reduced<unsigned short>(MPI_PROD, MPI_UNSIGNED_SHORT, 65535, 65535) == 1);
  CHECK(reduced(MPI_SUM, MPI_INT, INT_MAX, 1) == INT_MIN);
}

TEST_CASE("operations on reals, complex numbers and pairs") {
  CHECK(reduced(MPI_MIN, MPI_LONG_DOUBLE, 1.5L, -2.5L) == -2.5L);
  CHECK(static_cast<double>(reduced<__float128>(MPI_PROD, MPI_REAL16, 1.5, 3)) == 4.5);
  CHECK(reduced(MPI_LXOR, MPI_DOUBLE, 0.5, 0.0) == 1);
  using Number = std::complex<double>;
  CHECK(reduced(MPI_PROD, MPI_DOUBLE_COMPLEX, Number(1, 2), Number(3, 4)) == Number(-5, 10));
  using Located = std::pair<short, int>;
  CHECK(reduced(MPI_MAXLOC, MPI_SHORT_INT, Located(5, 9), Located(4, 1)) == Located(5, 9));
  CHECK(reduced(MPI_MAXLOC, MPI_SHORT_INT, Located(5, 2), Located(5, 3)) == Located(5, 2));
  using Reals = std::array<float, 2>;
  CHECK(reduced(MPI_MINLOC, MPI_2REAL, Reals{1, -3}, Reals{1, -2}) == Reals{1, -3});
}

TEST_CASE("operations are refused where the standard does not define them") {
  CHECK(!reduction_of(MPI_SUM, MPI_BYTE));
  CHECK(!reduction_of(MPI_MAX, MPI_COMPLEX));
  CHECK(!reduction_of(MPI_BAND, MPI_DOUBLE));
  CHECK(!reduction_of(MPI_MINLOC, MPI_INT));
  CHECK(!reduction_of(MPI_SUM, MPI_2INT));
  CHECK(!reduction_of(MPI_REPLACE, MPI_INT));
  const Datatype& integer = *find_predefined_type(MPI_INT);
  CHECK(!Reduction::find(builtin(MPI_SUM), *make_contiguous(2, integer), 0));
  CHECK(Reduction::find(builtin(MPI_SUM), *make_duplicate(integer), 0));
}

TEST_CASE("accumulating reaches into derived types") {
  const DatatypeRef ends = make_vector(2, 1, 2, *find_predefined_type(MPI_INT));
  std::array target{1, 2, 3};
  const std::array given{10, 20};
  CHECK(!can_accumulate(builtin(MPI_MAXLOC), *ends));
  accumulate(builtin(MPI_SUM), std::as_bytes(std::span(given)), {&target, 1, ends.get()});
  CHECK(target == std::array{11, 2, 23});
  accumulate(builtin(MPI_REPLACE), std::as_bytes(std::span(given)), {&target, 1, ends.get()});
  CHECK(target == std::array{10, 2, 20});
}

TEST_CASE("accumulating unpacks pairs that have padding") {
  using Pairs = std::array<std::pair<double, int>, 2>;
  const Pairs given{{{1, 7}, {9, 8}}};
  Pairs target{{{5, 0}, {5, 1}}};
  const Datatype* pair = find_predefined_type(MPI_DOUBLE_INT);
  std::array<std::byte, 24> packed;
  TypedBuffer{&given, 2, pair}.pack(packed.data());
  accumulate(builtin(MPI_MAXLOC), packed, {&target, 2, pair});
  CHECK(target == Pairs{{{5, 0}, {9, 8}}});
}
