#pragma once

namespace mpisim {

/// The base of what can be in one IntrusiveList<Item> at a time.
template <class Item>
struct ListLinks {
  Item* previous = nullptr;
  Item* next = nullptr;
};

/// A list that neither owns nor allocates. Unlike Boost's it has no sentinel, so changing a short
/// list touches no memory but its items, and its header costs nothing to compile.
template <class Item>
class IntrusiveList {
 public:
  bool empty() const { return first_ == nullptr; }
  Item* first() const { return first_; }
  static Item* after(const ListLinks<Item>& item) { return item.next; }

  void push_back(Item& item) {
    links(item) = {last_, nullptr};
    (last_ != nullptr ? links(*last_).next : first_) = &item;
    last_ = &item;
  }

  void remove(Item& item) {
    const auto [previous, next] = links(item);
    (previous != nullptr ? links(*previous).next : first_) = next;
    (next != nullptr ? links(*next).previous : last_) = previous;
  }

 private:
  static ListLinks<Item>& links(Item& item) { return item; }

  Item* first_ = nullptr;
  Item* last_ = nullptr;
};

}  // namespace mpisim
