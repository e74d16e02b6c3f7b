#pragma once

#include <string>

#include "support/quantities.hpp"
#include "support/system_call.hpp"

namespace mpisim {

/// Zeroed memory that other processes open by a path under /proc. No descriptor has to survive a
/// wrapper script, and there is no name to clean up.
class SharedMemory {
 public:
  explicit SharedMemory(Bytes size);
  SharedMemory(std::string path, Bytes size);
  SharedMemory(const SharedMemory&) = delete;
  ~SharedMemory();

  const std::string& path() const { return path_; }
  template <class T>
  T* as() const {
    return static_cast<T*>(address_);
  }

 private:
  void map(const Descriptor& file);

  Descriptor owned_file_;
  std::string path_;
  Bytes size_;
  void* address_ = nullptr;
};

}  // namespace mpisim
