#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>

namespace mpisim {

/// Holds what is too large for memory until a run has ended. It has no name, so nothing can be left
/// behind.
class SpoolFile {
 public:
  explicit SpoolFile(const std::filesystem::path& folder);

  /// Gives the place of the bytes. A failure shows when the file is read, so that a full disk costs
  /// the run none of its other results.
  std::uint64_t append(std::span<const std::byte> bytes);
  std::uint64_t size() const { return size_; }

  /// Throws std::system_error.
  void read(std::uint64_t place, std::span<std::byte> into);
  /// If false, errno says why.
  bool copy_to(std::FILE* target);

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::uint64_t size_ = 0;
  int error_ = 0;
};

}  // namespace mpisim
