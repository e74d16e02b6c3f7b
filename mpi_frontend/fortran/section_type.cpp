#include "mpi_frontend/fortran/section_type.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <vector>

#include "mpi_frontend/datatypes/constructors.hpp"
#include "mpi_frontend/datatypes/walk.hpp"
#include "mpi_frontend/objects/error.hpp"

namespace mpisim::fortran {
namespace {

/// The usual case, which takes a few bytes for a section of any size.
bool fills_evenly(const ArraySection& section, int count, const Datatype& type) {
  const auto size = static_cast<Displacement>(type.size());
  return type.is_contiguous(2) && type.true_lower_bound() == 0 && count * size == section.size() &&
         section.run_size() % size == 0;
}

DatatypeRef nested_vectors(const ArraySection& section, const Datatype& type) {
  DatatypeRef result = make_contiguous(static_cast<int>(section.run_size() / type.size()), type);
  for (const auto& [length, stride] : section.axes()) {
    result = make_hvector(static_cast<int>(length), 1, stride, *result);
  }
  return result;
}

DatatypeRef listed_pieces(const ArraySection& section, int count, const Datatype& type) {
  std::vector<int> lengths;
  std::vector<Displacement> offsets;
  std::vector<DatatypeRef> types;
  const Displacement section_size = section.size();
  for_each_basic_block(type, count, [&](const Block& block) {
    const auto element_size = static_cast<Displacement>(block.type->size());
    const Displacement end = block.displacement + block.count * element_size;
    if (block.displacement < 0 || end > section_size) {
      throw MpiError{MPI_ERR_COUNT,
                     fmt::format("the count and the datatype reach outside the array section, "
                                 "which has {} bytes",
                                 section_size)};
    }
    for (Displacement position = block.displacement; position < end;) {
      const Displacement room = section.run_size() - position % section.run_size();
      const Count length = std::min<Count>(std::min(room, end - position) / element_size, INT_MAX);
      if (length == 0) {
        throw MpiError{MPI_ERR_TYPE, "an element of the datatype spans a gap in the array section"};
      }
      lengths.push_back(static_cast<int>(length));
      offsets.push_back(section.offset_of(position));
      types.emplace_back(block.type);
      position += length * element_size;
    }
  });
  return make_struct(lengths, offsets, types);
}

}  // namespace

DatatypeRef type_in_section(const ArraySection& section, int count, const Datatype& type) {
  DatatypeRef result = fills_evenly(section, count, type) ? nested_vectors(section, type)
                                                          : listed_pieces(section, count, type);
  result->commit();
  return result;
}

}  // namespace mpisim::fortran
