#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>

#include "taco/detail/node.h"

namespace taco::detail {

struct ObjectName {
  std::int32_t node = -1;
  std::uint32_t serial = 0;  ///< Of the allocation. 0 for an object that TACO did not make.
  std::uintptr_t address = 0;
};

/// The objects that TACO has made on this node. A serial number is never used again, so a pointer
/// to a destroyed object is known as such, even where a new one has taken its place.
class Objects {
 public:
  /// `construct` gets the place of each element.
  template <class T, class Construct>
  ObjectName create(std::size_t count, const Construct& construct) {
    const auto elements = std::make_shared<Elements<T>>(count);
    const ObjectName name{node().here(), ++last_serial_, address_of(elements->first)};
    // Listed first, since a constructor may hand out pointers to its object.
    allocations_[name.serial] = {elements, name.address, count * sizeof(T)};
    serials_[name.address] = name.serial;
    try {
      for (; elements->made < count; ++elements->made) construct(elements->first + elements->made);
    } catch (...) {
      destroy(name);
      throw;
    }
    return name;
  }

  /// The destructors run once the methods that are under way have ended.
  void destroy(ObjectName name) {
    if (name.serial == 0) throw Error("only what TACO has allocated can be deallocated");
    serials_.erase(find(name).start);
    allocations_.extract(name.serial);  // Out of the table first: a destructor may come back here.
  }

  bool exists(ObjectName name) const { return allocations_.count(name.serial) > 0; }

  ObjectName name_of(const void* object) const {
    ObjectName name{node().here(), 0, address_of(object)};
    if (auto after = serials_.upper_bound(name.address); after != serials_.begin()) {
      const std::uint32_t serial = std::prev(after)->second;
      if (allocations_.at(serial).holds(name.address, 1)) name.serial = serial;
    }
    return name;
  }

  /// The first of `count` elements, which live at least as long as the result.
  template <class T>
  std::shared_ptr<T> hold(ObjectName name, std::size_t count = 1) const {
    auto* object = reinterpret_cast<T*>(name.address);
    if (name.serial == 0) return {std::shared_ptr<void>(), object};
    const Allocation& allocation = find(name);
    if (!allocation.holds(name.address, count * sizeof(T))) {
      throw std::out_of_range("an access reaches outside its array, on node " +
                              std::to_string(name.node));
    }
    return {allocation.elements, object};
  }

 private:
  template <class T>
  struct Elements {
    explicit Elements(std::size_t count) : room(count + (count == 0 ? 1 : 0)) {}
    Elements(const Elements&) = delete;
    ~Elements() {
      std::destroy_n(first, made);
      std::allocator<T>().deallocate(first, room);
    }

    std::size_t room;
    T* first = std::allocator<T>().allocate(room);
    std::size_t made = 0;
  };

  struct Allocation {
    std::shared_ptr<void> elements;
    std::uintptr_t start = 0;
    std::size_t size = 0;

    bool holds(std::uintptr_t address, std::size_t bytes) const {
      return bytes <= size && address - start <= size - bytes;
    }
  };

  static std::uintptr_t address_of(const void* object) {
    return reinterpret_cast<std::uintptr_t>(object);
  }

  const Allocation& find(ObjectName name) const {
    const auto found = allocations_.find(name.serial);
    if (found != allocations_.end()) return found->second;
    throw Error("the object on node " + std::to_string(name.node) + " has been destroyed");
  }

  std::unordered_map<std::uint32_t, Allocation> allocations_;
  std::map<std::uintptr_t, std::uint32_t> serials_;  ///< By the start of their allocation.
  std::uint32_t last_serial_ = 0;
};

inline Objects& objects() {
  static auto* const objects = new Objects;
  return *objects;
}

}  // namespace taco::detail
