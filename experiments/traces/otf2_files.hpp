#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace mpisim {

/// An OTF2 trace is three things: NAME.otf2, NAME.def, and a folder NAME with two files a rank.
class Otf2Files {
 public:
  /// Throws InputError if one of the two others is there, and is not an earlier trace's.
  explicit Otf2Files(const std::string& anchor);

  std::filesystem::path parent() const { return anchor_.parent_path(); }
  std::string name() const { return anchor_.stem(); }
  /// Whether `path` is one of the three, or lies in the folder.
  bool contains(const std::filesystem::path& path) const;

  /// `write` fills a new folder with the three. Only then does an earlier trace give way.
  void replace(const std::function<void(const std::filesystem::path& folder)>& write) const;

 private:
  std::filesystem::path definitions() const { return parent() / (name() + ".def"); }
  std::filesystem::path events() const { return parent() / name(); }
  void check_nothing_is_in_the_way() const;

  std::string as_typed_;
  std::filesystem::path anchor_;
};

}  // namespace mpisim
