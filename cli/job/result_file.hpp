#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace mpisim {

/// A file that is checked before a run and written after it. What was there stays until the new
/// contents are complete, and nothing exists in between that a killed `mpisim` could leave behind.
class ResultFile {
 public:
  /// Throws InputError if the file cannot be written. "-" is standard output.
  explicit ResultFile(const std::string& path);

  bool is_standard_output() const { return kind_ == Kind::standard_output; }
  /// Whether writing would destroy the file that is now at `path`.
  bool replaces(const std::string& path) const;
  /// Whether both would be written to one place. A device such as /dev/null takes any number.
  bool collides_with(const ResultFile& other) const;
  const std::filesystem::path& target() const { return target_; }
  /// Where there is likely to be room for the contents.
  std::filesystem::path folder_for_drafts() const;

  /// Writes the contents to the stream. If false, errno says why.
  using Filler = std::function<bool(std::FILE*)>;
  void write(const Filler& fill) const;
  void write(const std::string& contents) const;

 private:
  enum class Kind { regular, device_or_pipe, standard_output };

  std::filesystem::path draft() const;
  [[noreturn]] void refuse(int error_number) const;

  std::string as_typed_;
  std::filesystem::path target_;
  Kind kind_ = Kind::regular;
};

inline const ResultFile* if_any(const std::optional<ResultFile>& file) {
  return file ? &*file : nullptr;
}

/// A command then leaves out its own text, which would spoil the file's.
inline bool takes_standard_output(const std::optional<ResultFile>& file) {
  return file && file->is_standard_output();
}

}  // namespace mpisim
