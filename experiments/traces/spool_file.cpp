#include "experiments/traces/spool_file.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "support/system_call.hpp"

namespace mpisim {
namespace {

constexpr const char* spooling = "keeping the trace's events";

std::FILE* open_unnamed(const std::filesystem::path& folder) {
  std::string path = folder / ".mpisim-XXXXXX";
  const int descriptor = checked(mkostemp(path.data(), O_CLOEXEC), spooling);
  unlink(path.c_str());
  return fdopen(descriptor, "w+");
}

}  // namespace

SpoolFile::SpoolFile(const std::filesystem::path& folder)
    : file_(open_unnamed(folder), std::fclose) {}

std::uint64_t SpoolFile::append(std::span<const std::byte> bytes) {
  if (error_ == 0 && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    error_ = errno;
  }
  return std::exchange(size_, size_ + bytes.size());
}

void SpoolFile::read(std::uint64_t place, std::span<std::byte> into) {
  if (error_ == 0 && std::fflush(file_.get()) != 0) error_ = errno;
  if (error_ != 0) throw std::system_error(error_, std::generic_category(), spooling);
  checked(pread(fileno(file_.get()), into.data(), into.size(), static_cast<off_t>(place)),
          spooling);
}

bool SpoolFile::copy_to(std::FILE* target) {
  std::vector<std::byte> buffer(1 << 20);
  for (std::uint64_t place = 0; place < size_; place += buffer.size()) {
    const std::span part(buffer.data(), std::min<std::uint64_t>(buffer.size(), size_ - place));
    try {
      read(place, part);
    } catch (const std::system_error& error) {
      errno = error.code().value();
      return false;
    }
    if (std::fwrite(part.data(), 1, part.size(), target) != part.size()) return false;
  }
  return true;
}

}  // namespace mpisim
