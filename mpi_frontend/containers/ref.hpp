#pragma once

#include <concepts>
#include <utility>

namespace mpisim {

/// An object that lives as long as a Ref names it. The count is inside, so that a pending operation
/// can share what it was given by plain reference, and not atomic, since it belongs to one rank.
class Counted {
 public:
  Counted() = default;
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  virtual ~Counted() = default;

  /// Called directly only on an object that something else owns, to keep it from being deleted.
  void retain() { ++references_; }
  void release() {
    if (--references_ == 0) delete this;
  }

 private:
  int references_ = 0;
};

template <class Object>
class Ref {
 public:
  Ref() = default;
  Ref(Object& object) : Ref(&object) {}
  explicit Ref(Object* object) : object_(object) {
    if (object_ != nullptr) object_->retain();
  }
  Ref(const Ref& other) : Ref(other.object_) {}
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_ != nullptr) object_->release();
  }

  explicit operator bool() const { return object_ != nullptr; }
  Object* get() const { return object_; }
  Object& operator*() const { return *object_; }
  Object* operator->() const { return object_; }

 private:
  Object* object_ = nullptr;
};

template <std::derived_from<Counted> Object, class... Arguments>
Ref<Object> make_ref(Arguments&&... arguments) {
  return Ref<Object>(new Object(std::forward<Arguments>(arguments)...));
}

}  // namespace mpisim
