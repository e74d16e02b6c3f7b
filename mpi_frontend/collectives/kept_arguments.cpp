#include "mpi_frontend/collectives/kept_arguments.hpp"

namespace mpisim {
namespace {

template <class Element>
const Element* copy_list(const Element* list, int length,
                         std::forward_list<std::vector<Element>>& copies) {
  return list != nullptr ? copies.emplace_front(list, list + length).data() : nullptr;
}

}  // namespace

TypedBuffer KeptArguments::operator()(const TypedBuffer& buffer) {
  if (!buffer.type->is_predefined()) types_.emplace_back(buffer.type);
  return buffer;
}

Parts KeptArguments::operator()(const Parts& parts) {
  return {(*this)(parts.first), copy_list(parts.counts, peers_, number_lists_),
          copy_list(parts.displacements, peers_, number_lists_),
          copy_list(parts.types, peers_, type_lists_)};
}

Segments KeptArguments::operator()(const Segments& segments) {
  Segments kept = segments;
  (*this)(segments.whole);
  if (segments.starts != nullptr) {
    starts_.assign(segments.starts, segments.starts + segments.number + 1);
    kept.starts = starts_.data();
  }
  return kept;
}

const Reduction& KeptArguments::operator()(const Reduction& reduction) {
  (*this)(TypedBuffer{.type = &reduction.type()});
  return reduction_.emplace(reduction);
}

}  // namespace mpisim
