#pragma once

#include <link.h>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace mpisim {

/// The executable that this process has loaded, whose constructors have not run.
class LoadedProgram {
 public:
  LoadedProgram();

  /// Its static and thread-local variables.
  std::vector<std::span<std::byte>> variables() const;
  bool contains(const void* address) const;
  /// Whether it takes a symbol from a library whose name has `part` in it.
  bool imports(std::string_view part) const;

  void run_constructors(int argc, char** argv) const;
  void run_destructors() const;

 private:
  ElfW(Addr) dynamic_value(ElfW(Sxword) tag) const;
  template <class T>
  std::span<T> dynamic_array(ElfW(Sxword) address_tag, ElfW(Sxword) size_tag) const;

  ElfW(Addr) base_ = 0;
  std::span<const ElfW(Phdr)> segments_;
  const ElfW(Dyn) * dynamic_ = nullptr;
  std::byte* thread_data_ = nullptr;
};

}  // namespace mpisim
