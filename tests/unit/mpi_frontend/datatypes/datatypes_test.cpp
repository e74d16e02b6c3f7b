#include <doctest/doctest.h>

#include <array>
#include <climits>
#include <numeric>

#include "mpi_frontend/datatypes/arrays.hpp"
#include "mpi_frontend/datatypes/constructors.hpp"
#include "mpi_frontend/datatypes/external32.hpp"
#include "mpi_frontend/datatypes/fortran_kinds.hpp"
#include "mpi_frontend/datatypes/serialization.hpp"
#include "mpi_frontend/datatypes/walk.hpp"
#include "type_map_model.hpp"

using namespace mpisim;

namespace {

/// Which ints of an array a type picks.
std::vector<int> picked_indices(const Datatype& type) {
  std::vector<int> indices(type.extent() / sizeof(int));
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<int> picked(type.size() / sizeof(int));
  TypedBuffer{indices.data(), 1, &type}.pack(displace(picked.data(), 0));
  return picked;
}

template <class Value>
void check_external_form(Value value, MPI_Datatype handle, const std::vector<int>& expected) {
  std::vector<unsigned char> bytes(external_size(predefined(handle)));
  pack_external({&value, 1, &predefined(handle)}, displace(bytes.data(), 0));
  CHECK(std::ranges::equal(bytes, expected));
  Value back{};
  unpack_external(displace(bytes.data(), 0), {&back, 1, &predefined(handle)});
  CHECK(back == value);
}

}  // namespace

TEST_CASE("predefined types are found by their handles alone") {
  CHECK(predefined(MPI_LONG_DOUBLE_INT).size() == 20);
  CHECK(predefined(MPI_LONG_DOUBLE_INT).extent() == 32);
  CHECK(predefined(MPI_2REAL).is_contiguous(7));
  CHECK(find_predefined_type(MPI_DATATYPE_NULL) == nullptr);
  CHECK(find_predefined_type(MPI_INT + 0x100) == nullptr);
  CHECK(find_predefined_type(MPI_COMM_WORLD) == nullptr);
}

TEST_CASE("a subarray follows the array's order") {
  const int sizes[] = {3, 4};
  const int subsizes[] = {2, 2};
  const int starts[] = {1, 2};
  const auto pick = [&](int order) {
    return picked_indices(*make_subarray({sizes, subsizes, starts, order}, predefined(MPI_INT)));
  };
  CHECK(pick(MPI_ORDER_C) == std::vector{6, 7, 10, 11});
  CHECK(pick(MPI_ORDER_FORTRAN) == std::vector{7, 8, 10, 11});
}

TEST_CASE("a distributed array gives each element to its owner") {
  const int sizes[] = {5, 2, 11};
  const int kinds[] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_NONE, MPI_DISTRIBUTE_CYCLIC};
  const int lengths[] = {MPI_DISTRIBUTE_DFLT_DARG, 0, 2};
  const int grid[] = {4, 1, 3};
  for (const int order : {MPI_ORDER_C, MPI_ORDER_FORTRAN}) {
    std::vector<int> owned[12];
    for (int index = 0; index < 110; ++index) {
      const int first = order == MPI_ORDER_C ? index / 22 : index % 5;
      const int third = order == MPI_ORDER_C ? index % 11 : index / 10;
      owned[first / 2 * 3 + third / 2 % 3].push_back(index);
    }
    for (int rank = 0; rank < 12; ++rank) {
      const DistributedArray array{12, rank, sizes, kinds, lengths, grid, order};
      const DatatypeRef type = make_darray(array, predefined(MPI_INT));
      CHECK(type->extent() == 440);
      CHECK(picked_indices(*type) == owned[rank]);
    }
  }
}

TEST_CASE("a huge type costs no more than its description") {
  const DatatypeRef row = make_vector(1 << 30, 1, 2, predefined(MPI_INT));
  const DatatypeRef plane = make_hvector(1 << 20, 1, 1LL << 34, *row);
  CHECK(plane->size() == 1ULL << 52);
  CHECK(serialize(*plane).size() < 200);
  CHECK(count_elements(*plane, plane->size() - 4) == (1LL << 50) - 1);
  Displacement last = 0;
  for_each_run(*plane, plane->size() - 4, 4, [&](Displacement offset, Bytes) { last = offset; });
  CHECK(last == plane->upper_bound() - 4);
  CHECK_THROWS(make_contiguous(INT_MAX, *plane));
}

TEST_CASE("types nest to a limit") {
  DatatypeRef type = make_vector(2, 1, 2, predefined(MPI_INT));
  while (type->measures().depth < deepest_datatype) type = make_contiguous(1, *type);
  CHECK(picked_indices(*type) == std::vector{0, 2});
  CHECK_THROWS(make_contiguous(1, *type));
}

TEST_CASE("a copy between types with gaps may be long") {
  constexpr int count = 30'000;
  std::vector<int> from(2 * count);
  std::iota(from.begin(), from.end(), 0);
  std::vector<int> to(3 * count);
  const DatatypeRef every_second = make_resized(predefined(MPI_INT), 0, 8);
  const DatatypeRef every_third = make_vector(count, 1, 3, predefined(MPI_INT));
  copy_data({from.data(), count, every_second.get()}, {to.data(), 1, every_third.get()});
  CHECK(to[3 * (count - 1)] == 2 * (count - 1));
  CHECK(std::accumulate(to.begin(), to.end(), 0) == count * (count - 1));
}

TEST_CASE("external32 is big-endian with fixed sizes") {
  check_external_form(-2L, MPI_LONG, {0xff, 0xff, 0xff, 0xfe});
  check_external_form(0x80000001UL, MPI_UNSIGNED_LONG, {0x80, 0, 0, 1});
  check_external_form(L'€', MPI_WCHAR, {0x20, 0xac});
  check_external_form(std::array{1.0F, -2.0F}, MPI_COMPLEX, {0x3f, 0x80, 0, 0, 0xc0, 0, 0, 0});
  check_external_form(1.5L, MPI_LONG_DOUBLE,
                      {0x3f, 0xff, 0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
}

TEST_CASE("a Fortran kind is the narrowest that suffices") {
  CHECK(make_fortran_kind({Combiner::f90_real, {6, MPI_UNDEFINED}})->size() == 4);
  CHECK(make_fortran_kind({Combiner::f90_complex, {MPI_UNDEFINED, 38}})->size() == 16);
  CHECK(make_fortran_kind({Combiner::f90_integer, {10}})->size() == 8);
  CHECK(!make_fortran_kind({Combiner::f90_real, {34, 1}}));
  CHECK(match_size(MPI_TYPECLASS_REAL, 16) == &predefined(MPI_REAL16));
  CHECK(match_size(MPI_TYPECLASS_INTEGER, 3) == nullptr);
}
