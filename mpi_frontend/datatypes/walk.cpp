#include "mpi_frontend/datatypes/walk.hpp"

namespace mpisim {
namespace {

struct BasicWalker {
  const std::function<void(const Block&)>& visit;
  Bytes position = 0;

  void walk(const Datatype& type, Count count, Displacement origin) {
    const Datatype* element = type.element_type();
    if (element != nullptr && element->layout().blocks.empty() && type.is_contiguous(count)) {
      visit(
          {origin + type.true_lower_bound(), count * type.measures().elements, element, position});
      position += count * type.size();
      return;
    }
    const auto& [blocks, repetitions, stride] = type.layout();
    for (Count i = 0; i < count; ++i) {
      for (Count repetition = 0; repetition < repetitions; ++repetition) {
        const Displacement start = origin + i * type.extent() + repetition * stride;
        for (const Block& block : blocks)
          walk(*block.type, block.count, start + block.displacement);
      }
    }
  }
};

}  // namespace

void for_each_basic_block(const Datatype& type, Count count,
                          const std::function<void(const Block&)>& visit) {
  if (count > 0 && type.size() > 0) BasicWalker{visit}.walk(type, count, 0);
}

}  // namespace mpisim
