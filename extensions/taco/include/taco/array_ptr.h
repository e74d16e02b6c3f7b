#pragma once

#include <algorithm>
#include <vector>

#include "taco/object_ptr.h"

namespace taco {
namespace detail {

template <class Element>
ObjectName construct_array_here(std::size_t count) {
  return objects().create<Element>(count, [](Element* place) { new (place) Element(); });
}

template <class Element>
std::vector<Element> read_here(ObjectName name, std::size_t count) {
  const auto first = objects().hold<const Element>(name, count);
  return std::vector<Element>(first.get(), first.get() + count);
}

template <class Element>
void write_here(ObjectName name, std::vector<Element> values) {
  std::move(values.begin(), values.end(), objects().hold<Element>(name, values.size()).get());
}

}  // namespace detail

/// Points into an array on any node.
template <class Element>
class ArrayPtr : public ObjectPtr<Element> {
 public:
  using Value = std::remove_const_t<Element>;

  /// Reading or assigning to it is one blocking call.
  class Reference {
   public:
    explicit Reference(ArrayPtr place) : place_(place) {}
    Reference(const Reference&) = default;

    operator Value() const { return place_.read(1).front(); }
    Reference& operator=(const Value& value) {
      place_.write({value});
      return *this;
    }
    Reference& operator=(const Reference& other) {
      if (&other != this) place_.write(other.place_.read(1));
      return *this;
    }

   private:
    ArrayPtr place_;
  };

  ArrayPtr() = default;
  /// From an array of this node.
  ArrayPtr(Element* local) : ObjectPtr<Element>(local) {}
  /// For the library.
  explicit ArrayPtr(detail::ObjectName name) : ObjectPtr<Element>(name) {}

  Reference operator[](std::ptrdiff_t index) const { return Reference(*this + index); }
  Reference operator*() const { return Reference(*this); }

  /// Many elements in one call.
  std::vector<Value> read(std::size_t count) const {
    return detail::Remote<&detail::read_here<Value>>::call(this->node(), this->name(), count);
  }
  void write(const std::vector<Value>& values) const {
    detail::Remote<&detail::write_here<Element>>::call(this->node(), this->name(), values);
  }

  ArrayPtr operator+(std::ptrdiff_t distance) const {
    detail::ObjectName moved = this->name();
    moved.address += distance * element_size;
    return ArrayPtr(moved);
  }
  ArrayPtr operator-(std::ptrdiff_t distance) const { return *this + -distance; }
  std::ptrdiff_t operator-(const ArrayPtr& other) const {
    if (this->node() != other.node()) throw Error("pointers on two nodes have no distance");
    return static_cast<std::ptrdiff_t>(this->name().address - other.name().address) / element_size;
  }
  ArrayPtr& operator+=(std::ptrdiff_t distance) { return *this = *this + distance; }
  ArrayPtr& operator-=(std::ptrdiff_t distance) { return *this += -distance; }
  ArrayPtr& operator++() { return *this += 1; }
  ArrayPtr& operator--() { return *this -= 1; }
  ArrayPtr operator++(int) { return std::exchange(*this, *this + 1); }
  ArrayPtr operator--(int) { return std::exchange(*this, *this - 1); }

 private:
  static constexpr std::ptrdiff_t element_size = sizeof(Element);
};

/// `count` value-initialised elements on `node`.
template <class Element>
ArrayPtr<Element> allocate_array(int node, std::size_t count) {
  detail::node().check_number(node, "the place of a new array");
  return ArrayPtr<Element>(
      detail::Remote<&detail::construct_array_here<Element>>::call(node, count));
}

}  // namespace taco
