#include "cli/job/result_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "support/input_error.hpp"

namespace mpisim {
namespace {

/// On failure, errno says why.
bool write_whole_file(const std::filesystem::path& path, const char* mode,
                      const ResultFile::Filler& fill) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return false;
  const bool written = fill(file);
  return std::fclose(file) == 0 && written;
}

}  // namespace

ResultFile::ResultFile(const std::string& path) : as_typed_(path), target_(path) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (path == "-" || path == "/dev/stdout" || fs::equivalent(path, "/dev/stdout", error)) {
    kind_ = Kind::standard_output;
    return;
  }
  const fs::file_status status = fs::status(path, error);
  if (path.empty()) refuse(ENOENT);
  if (fs::is_directory(status) || !target_.has_filename()) refuse(EISDIR);
  if (!fs::status_known(status)) refuse(error.value());
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) refuse(errno);
  if (fs::is_other(status)) {
    kind_ = Kind::device_or_pipe;
    return;
  }
  target_ = fs::weakly_canonical(fs::absolute(path));  // A link stays, and its target is replaced.
  if (!write_whole_file(draft(), "wx", [](std::FILE*) { return true; })) refuse(errno);
  fs::remove(draft());
}

bool ResultFile::replaces(const std::string& path) const {
  std::error_code ignored;
  return kind_ == Kind::regular && std::filesystem::equivalent(target_, path, ignored);
}

bool ResultFile::collides_with(const ResultFile& other) const {
  if (kind_ != other.kind_ || kind_ == Kind::device_or_pipe) return false;
  return is_standard_output() || target_ == other.target_;
}

std::filesystem::path ResultFile::folder_for_drafts() const {
  return kind_ == Kind::regular ? target_.parent_path() : std::filesystem::temp_directory_path();
}

void ResultFile::write(const std::string& contents) const {
  write([&](std::FILE* file) {
    return std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  });
}

void ResultFile::write(const Filler& fill) const {
  if (kind_ == Kind::standard_output) {
    if (!fill(stdout)) refuse(errno);
  } else if (kind_ == Kind::device_or_pipe) {
    if (!write_whole_file(target_, "w", fill)) refuse(errno);
  } else {
    std::error_code ignored;
    const auto former = std::filesystem::status(target_, ignored);
    const bool written = write_whole_file(draft(), "wx", fill);
    if (written && exists(former)) permissions(draft(), former.permissions(), ignored);
    if (written && std::rename(draft().c_str(), target_.c_str()) == 0) return;
    const int error_number = errno;
    remove(draft(), ignored);
    refuse(error_number);
  }
}

std::filesystem::path ResultFile::draft() const {
  return target_.parent_path() / fmt::format(".mpisim-{}.draft", getpid());
}

void ResultFile::refuse(int error_number) const {
  throw InputError(as_typed_.empty() ? "''" : as_typed_,
                   fmt::format("cannot write this file ({})", std::strerror(error_number)),
                   "Name a file in a folder that exists and that you may write to");
}

}  // namespace mpisim
