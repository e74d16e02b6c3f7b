#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mpisim {

/// Open MPI's library has the same name as MPICH's outside Debian, and another version than 12.
inline bool is_open_mpi_file(std::string_view name) {
  return name.starts_with("libmpi.so.") && !name.starts_with("libmpi.so.12");
}

/// What the dynamic loader reads in a program or a library. Ranks use this too, so it does without
/// libelf, which would bring a zlib into them ahead of their own.
class ObjectFile {
 public:
  /// A file that is missing, or is not ELF of this machine's word size, has no dynamic section.
  explicit ObjectFile(const std::filesystem::path& path);
  ObjectFile(const ObjectFile&) = delete;
  ObjectFile& operator=(const ObjectFile&) = delete;
  ~ObjectFile();

  bool is_elf() const;
  /// What follows a script's #!, else nothing.
  std::string script_interpreter() const;
  std::vector<std::string> needed_libraries() const;
  /// The folders of its RPATH or RUNPATH, with $ORIGIN filled in.
  std::vector<std::filesystem::path> run_path() const;
  /// How many symbol versions it defines.
  std::size_t version_count() const;
  /// Whether the code of MPICH or Open MPI is inside.
  bool holds_mpi_library() const;

 private:
  std::vector<std::size_t> dynamic_values(long tag) const;
  std::vector<std::string> dynamic_strings(long tag) const;

  std::filesystem::path path_;
  std::string_view contents_;
};

}  // namespace mpisim
