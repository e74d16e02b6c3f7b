#include "simulator/hosts/fiber/loaded_program.hpp"

#include <unistd.h>

#include <algorithm>

namespace mpisim {

LoadedProgram::LoadedProgram() {
  // The executable comes first.
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* self) {
        auto& program = *static_cast<LoadedProgram*>(self);
        program.base_ = info->dlpi_addr;
        program.segments_ = {info->dlpi_phdr, info->dlpi_phnum};
        program.thread_data_ = static_cast<std::byte*>(info->dlpi_tls_data);
        return 1;
      },
      this);
  for (const auto& segment : segments_) {
    if (segment.p_type != PT_DYNAMIC) continue;
    dynamic_ = reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr);
  }
}

ElfW(Addr) LoadedProgram::dynamic_value(ElfW(Sxword) tag) const {
  for (const auto* entry = dynamic_; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

template <class T>
std::span<T> LoadedProgram::dynamic_array(ElfW(Sxword) address_tag, ElfW(Sxword) size_tag) const {
  // The loader has added the base to some of the addresses, and not to others.
  const ElfW(Addr) address = dynamic_value(address_tag);
  return {reinterpret_cast<T*>(address < base_ ? base_ + address : address),
          dynamic_value(size_tag) / sizeof(T)};
}

std::vector<std::span<std::byte>> LoadedProgram::variables() const {
  // Writable segments begin with what the loader has made read-only, then the table of library
  // functions, which is the same for all ranks.
  ElfW(Addr) read_only_end = 0;
  for (const auto& segment : segments_) {
    if (segment.p_type == PT_GNU_RELRO) read_only_end = base_ + segment.p_vaddr + segment.p_memsz;
  }
  constexpr std::size_t loader_slots = 3;
  const auto table = reinterpret_cast<ElfW(Addr)>(dynamic_array<char>(DT_PLTGOT, DT_NULL).data());
  const std::size_t functions = dynamic_value(DT_PLTRELSZ) / sizeof(ElfW(Rela));

  std::vector<std::span<std::byte>> regions;
  for (const auto& segment : segments_) {
    if (segment.p_type == PT_TLS) regions.emplace_back(thread_data_, segment.p_memsz);
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    const ElfW(Addr) end = base_ + segment.p_vaddr + segment.p_memsz;
    ElfW(Addr) begin = std::max(base_ + segment.p_vaddr, read_only_end);
    if (table <= begin && begin <= table + loader_slots * sizeof(void*)) {
      begin = table + (loader_slots + functions) * sizeof(void*);
    }
    if (begin < end) regions.emplace_back(reinterpret_cast<std::byte*>(begin), end - begin);
  }
  return regions;
}

bool LoadedProgram::contains(const void* address) const {
  const ElfW(Addr) offset = reinterpret_cast<ElfW(Addr)>(address) - base_;
  return std::any_of(segments_.begin(), segments_.end(), [&](const auto& segment) {
    return segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz;
  });
}

bool LoadedProgram::imports(std::string_view part) const {
  const std::span<char> names = dynamic_array<char>(DT_STRTAB, DT_STRSZ);
  return std::string_view(names.data(), names.size()).find(part) != std::string_view::npos;
}

void LoadedProgram::run_constructors(int argc, char** argv) const {
  using Constructor = void (*)(int, char**, char**);
  if (const ElfW(Addr) first = dynamic_value(DT_INIT)) {
    reinterpret_cast<Constructor>(base_ + first)(argc, argv, environ);
  }
  for (const Constructor construct : dynamic_array<Constructor>(DT_INIT_ARRAY, DT_INIT_ARRAYSZ)) {
    construct(argc, argv, environ);
  }
}

void LoadedProgram::run_destructors() const {
  const auto destructors = dynamic_array<void (*)()>(DT_FINI_ARRAY, DT_FINI_ARRAYSZ);
  std::for_each(destructors.rbegin(), destructors.rend(), [](auto destroy) { destroy(); });
}

}  // namespace mpisim
