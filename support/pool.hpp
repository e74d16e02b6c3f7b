#pragma once

#include <deque>
#include <vector>

namespace mpisim {

/// Recycles objects that come and go with every message. They keep their address, and come back
/// as they were released: the caller sets what it needs.
template <class T>
class Pool {
 public:
  template <class... Arguments>
  T& acquire(Arguments&... if_new) {
    if (idle_.empty()) return objects_.emplace_back(if_new...);
    T* object = idle_.back();
    idle_.pop_back();
    return *object;
  }

  void release(T& object) { idle_.push_back(&object); }

 private:
  std::deque<T> objects_;
  std::vector<T*> idle_;
};

}  // namespace mpisim
