#include "simulator/system/object_file.hpp"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "simulator/system/environment.hpp"
#include "support/system_call.hpp"

namespace mpisim {
namespace {

/// None, unless all of them lie inside the file.
template <class Record>
std::span<const Record> records_at(std::string_view file, std::size_t offset, std::size_t count) {
  if (offset > file.size() || offset % alignof(Record) != 0) return {};
  if (count > (file.size() - offset) / sizeof(Record)) return {};
  return {reinterpret_cast<const Record*>(file.data() + offset), count};
}

std::span<const ElfW(Phdr)> segments_of(std::string_view file) {
  const auto header = records_at<ElfW(Ehdr)>(file, 0, 1);
  if (header.empty() || header[0].e_phentsize != sizeof(ElfW(Phdr))) return {};
  return records_at<ElfW(Phdr)>(file, header[0].e_phoff, header[0].e_phnum);
}

std::string text_at_address(std::string_view file, std::size_t address) {
  for (const auto& segment : segments_of(file)) {
    if (segment.p_type != PT_LOAD || address - segment.p_vaddr >= segment.p_filesz) continue;
    const std::string_view rest =
        file.substr(std::min(address - segment.p_vaddr + segment.p_offset, file.size()));
    return std::string(rest.substr(0, rest.find('\0')));
  }
  return "";
}

}  // namespace

ObjectFile::ObjectFile(const std::filesystem::path& path) {
  std::error_code error;
  path_ = std::filesystem::canonical(path, error);
  const std::size_t size = std::filesystem::file_size(path_, error);
  if (error) return;
  const Descriptor file(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (bytes != MAP_FAILED) contents_ = {static_cast<const char*>(bytes), size};
}

ObjectFile::~ObjectFile() {
  if (!contents_.empty()) munmap(const_cast<char*>(contents_.data()), contents_.size());
}

bool ObjectFile::is_elf() const { return contents_.starts_with(ELFMAG); }

std::string ObjectFile::script_interpreter() const {
  if (!contents_.starts_with("#!")) return "";
  const std::size_t start = std::min(contents_.find_first_not_of(" \t", 2), contents_.size());
  return std::string(contents_.substr(start, contents_.find_first_of(" \t\n", start) - start));
}

std::vector<std::size_t> ObjectFile::dynamic_values(long tag) const {
  std::vector<std::size_t> values;
  if (!is_elf()) return values;
  for (const auto& segment : segments_of(contents_)) {
    if (segment.p_type != PT_DYNAMIC) continue;
    const std::size_t count = segment.p_filesz / sizeof(ElfW(Dyn));
    for (const auto& entry : records_at<ElfW(Dyn)>(contents_, segment.p_offset, count)) {
      if (entry.d_tag == tag) values.push_back(entry.d_un.d_val);
    }
  }
  return values;
}

std::vector<std::string> ObjectFile::dynamic_strings(long tag) const {
  std::vector<std::string> strings;
  for (const std::size_t table : dynamic_values(DT_STRTAB)) {
    for (const std::size_t offset : dynamic_values(tag)) {
      strings.push_back(text_at_address(contents_, table + offset));
    }
  }
  return strings;
}

std::vector<std::string> ObjectFile::needed_libraries() const { return dynamic_strings(DT_NEEDED); }

std::vector<std::filesystem::path> ObjectFile::run_path() const {
  std::vector<std::string> lists = dynamic_strings(DT_RUNPATH);
  if (lists.empty()) lists = dynamic_strings(DT_RPATH);
  std::vector<std::filesystem::path> folders;
  for (std::string& folder : split_at_colons(lists.empty() ? "" : lists.front())) {
    for (const std::string_view origin : {"$ORIGIN", "${ORIGIN}"}) {
      if (folder.starts_with(origin)) folder.replace(0, origin.size(), path_.parent_path());
    }
    folders.emplace_back(folder);
  }
  return folders;
}

std::size_t ObjectFile::version_count() const {
  const std::vector<std::size_t> counts = dynamic_values(DT_VERDEFNUM);
  return counts.empty() ? 0 : counts.front();
}

bool ObjectFile::holds_mpi_library() const {
  // These names are in the libraries' error messages, so they survive stripping. They are put
  // together here, lest mpisim's own programs hold them.
  for (std::string mark : {"MPIR Err create code", "ompi mpi init"}) {
    std::ranges::replace(mark, ' ', '_');
    if (is_elf() && memmem(contents_.data(), contents_.size(), mark.data(), mark.size()))
      return true;
  }
  return false;
}

}  // namespace mpisim
