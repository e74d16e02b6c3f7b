#include "experiments/traces/otf2_files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "support/input_error.hpp"

namespace mpisim {
namespace {

namespace fs = std::filesystem;

bool is_file_of_a_rank(const fs::directory_entry& entry) {
  const std::string number = entry.path().stem();
  const fs::path extension = entry.path().extension();
  return is_regular_file(entry.symlink_status()) && (extension == ".evt" || extension == ".def") &&
         number.find_first_not_of("0123456789") == std::string::npos;
}

bool is_folder_of_a_trace(const fs::path& path) {
  return is_directory(fs::symlink_status(path)) && access(path.c_str(), R_OK | W_OK | X_OK) == 0 &&
         std::all_of(fs::directory_iterator(path), fs::directory_iterator(), is_file_of_a_rank);
}

}  // namespace

Otf2Files::Otf2Files(const std::string& anchor)
    : as_typed_(anchor), anchor_(fs::weakly_canonical(fs::absolute(anchor))) {
  const bool is_special = exists(anchor_) && !is_regular_file(anchor_);
  if (is_special || anchor_.extension() != ".otf2" || name() == "." || name() == "..") {
    throw InputError(anchor, "an OTF2 trace cannot be written there",
                     "Name a plain file, such as run.otf2");
  }
  check_nothing_is_in_the_way();
}

bool Otf2Files::contains(const fs::path& path) const {
  std::error_code ignored;
  const fs::path whole = fs::weakly_canonical(fs::absolute(path), ignored);
  return whole == anchor_ || whole == definitions() || whole == events() ||
         whole.parent_path() == events();
}

void Otf2Files::check_nothing_is_in_the_way() const {
  const auto check = [&](const fs::path& path, bool could_be_a_traces) {
    if (!exists(fs::symlink_status(path)) || (could_be_a_traces && exists(anchor_))) return;
    throw InputError(as_typed_,
                     fmt::format("an OTF2 trace also needs the name {}, and what has it now is "
                                 "not a part of this trace",
                                 path.filename().string()),
                     fmt::format("Choose another name, such as {}-trace.otf2", name()));
  };
  check(events(), is_folder_of_a_trace(events()));
  check(definitions(), is_regular_file(fs::symlink_status(definitions())));
}

void Otf2Files::replace(const std::function<void(const fs::path&)>& write) const {
  check_nothing_is_in_the_way();  // The program has run since.
  const fs::path draft = parent() / fmt::format(".mpisim-{}.trace", getpid());
  fs::create_directory(draft);
  try {
    write(draft);
    fs::remove_all(events());
    for (const fs::path& part : {anchor_, definitions(), events()}) {
      fs::rename(draft / part.filename(), part);
    }
  } catch (const std::exception& error) {
    std::error_code ignored;
    fs::remove_all(draft, ignored);
    throw InputError(as_typed_, fmt::format("cannot write this trace ({})", error.what()),
                     "Make room on the disk, or name a file elsewhere");
  }
  fs::remove(draft);
}

}  // namespace mpisim
