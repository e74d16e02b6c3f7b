#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace mpisim {

/// Passes on a system call's result, or throws std::system_error saying what was being done.
template <class Result>
Result checked(Result result, const char* doing) {
  if (result == Result(-1)) {
    throw std::system_error(errno, std::generic_category(), doing);
  }
  return result;
}

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) close(number_);
  }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

}  // namespace mpisim
