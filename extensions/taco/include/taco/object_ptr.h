#pragma once

#include <cstddef>
#include <string>
#include <tuple>

#include "taco/detail/objects.h"
#include "taco/detail/remote.h"

namespace taco {

template <class Object>
class ObjectPtr;

namespace detail {

template <class Object, class Functor>
using ResultOf = std::decay_t<std::invoke_result_t<const Functor&, Object&>>;

template <class Object, class Functor>
ResultOf<Object, Functor> apply_here(ObjectName name, Functor functor) {
  return std::as_const(functor)(*objects().hold<Object>(name));
}

template <class Object, class... Arguments>
void construct_in(Object* place, Arguments&&... arguments) {
  static_assert(std::is_constructible_v<Object, Arguments...>,
                "TACO: no constructor takes these arguments. A GroupMember gets its rank first. "
                "Text arrives as a std::string, a pointer as an ObjectPtr, a group as a GroupPtr");
  new (place) Object(std::forward<Arguments>(arguments)...);
}

template <class Object, class... Arguments>
ObjectName construct_here(Arguments... arguments) {
  return objects().create<Object>(
      1, [&](Object* place) { construct_in(place, std::move(arguments)...); });
}

inline void destroy_here(ObjectName name) { objects().destroy(name); }

/// What an argument of a constructor travels as, since its formal type is unknown.
template <class Actual>
struct SentAs {
  using Type = Actual;
};
template <class Target>
struct SentAs<Target*> {
  using Type =
      std::conditional_t<std::is_same_v<const Target, const char>, std::string,
                         std::conditional_t<std::is_class_v<Target>, ObjectPtr<Target>, Target*>>;
};
template <class Actual>
using Sent = typename SentAs<std::decay_t<Actual>>::Type;

template <class Base, class Derived, class = void>
inline constexpr bool lies_at_fixed_offset = false;
template <class Base, class Derived>
inline constexpr bool lies_at_fixed_offset<
    Base, Derived, std::void_t<decltype(static_cast<const Derived*>(std::declval<Base*>()))>> =
    true;

}  // namespace detail

/// Points to an object on any node.
template <class Object>
class ObjectPtr {
 public:
  ObjectPtr() = default;
  /// From an object of this node, or a null pointer.
  ObjectPtr(Object* local) {
    if (local != nullptr) name_ = detail::objects().name_of(local);
  }
  template <class Derived, class = std::enable_if_t<std::is_convertible_v<Derived*, Object*>>>
  ObjectPtr(const ObjectPtr<Derived>& derived) : name_(derived.name()) {
    static_assert(detail::lies_at_fixed_offset<Object, Derived>,
                  "TACO: only the object's own node can find a virtual base. Convert a plain "
                  "pointer there");
    Object* base = reinterpret_cast<Derived*>(name_.address);
    name_.address = reinterpret_cast<std::uintptr_t>(base);
  }
  /// For the library.
  explicit ObjectPtr(detail::ObjectName name) : name_(name) {}
  detail::ObjectName name() const { return name_; }

  explicit operator bool() const { return name_.address != 0; }
  int node() const {
    if (!*this) throw Error("a null ObjectPtr is on no node, and takes no call");
    return name_.node;
  }

  /// Applies `functor` to the object, on its node, and gives the result.
  template <class Functor>
  auto invoke(const Functor& functor) const {
    return apply(functor).take();
  }
  /// The same without the result.
  template <class Functor>
  void call(const Functor& functor) const {
    invoke(functor);
  }
  /// Only starts the call.
  template <class Functor>
  Future<detail::ResultOf<Object, Functor>> apply(const Functor& functor) const {
    return detail::Remote<&detail::apply_here<Object, Functor>>::start(node(), name_, functor);
  }
  template <class Functor>
  void apply(const Functor& functor, Future<detail::ResultOf<Object, Functor>>& future) const {
    future = apply(functor);
  }

  /// So that `pointer->invoke(f)` is `pointer.invoke(f)`.
  const ObjectPtr* operator->() const { return this; }

  friend bool operator==(const ObjectPtr& one, const ObjectPtr& other) {
    return one.place() == other.place();
  }
  friend bool operator!=(const ObjectPtr& one, const ObjectPtr& other) { return !(one == other); }
  friend bool operator<(const ObjectPtr& one, const ObjectPtr& other) {
    return one.place() < other.place();
  }

 private:
  auto place() const { return std::tie(name_.node, name_.address); }

  detail::ObjectName name_;
};

/// `allocate<T>(node)(arguments...)` constructs a T there.
template <class Object>
auto allocate(int node) {
  detail::node().check_number(node, "the place of a new object");
  return [node](const auto&... arguments) {
    constexpr auto construct =
        &detail::construct_here<Object, detail::Sent<decltype(arguments)>...>;
    return ObjectPtr<Object>(detail::Remote<construct>::call(node, arguments...));
  };
}

/// Destroys what `allocate` or `allocate_array` made, as a whole. A null pointer is passed over.
template <class Object>
void deallocate(const ObjectPtr<Object>& object) {
  if (object) detail::Remote<&detail::destroy_here>::call(object.node(), object.name());
}

}  // namespace taco
