#include "simulator/programs/executable.hpp"

#include <fcntl.h>
#include <gelf.h>
#include <link.h>

#include <cstring>
#include <memory>
#include <string_view>

#include "simulator/system/object_file.hpp"
#include "support/input_error.hpp"
#include "support/system_call.hpp"

// The linker's name for the ELF header of the module that this code is in.
extern "C" const ElfW(Ehdr) __ehdr_start;  // NOLINT(bugprone-reserved-identifier)

namespace mpisim {
namespace {

void read_segments(Elf* elf, std::string_view contents, Executable& executable) {
  std::size_t count = 0;
  elf_getphdrnum(elf, &count);
  for (std::size_t index = 0; index < count; ++index) {
    GElf_Phdr segment;
    if (gelf_getphdr(elf, index, &segment) == nullptr) continue;
    if (segment.p_type == PT_INTERP && segment.p_offset < contents.size()) {
      const std::string_view name = contents.substr(segment.p_offset, segment.p_filesz);
      executable.interpreter = name.substr(0, name.find('\0'));
    } else if (segment.p_type == PT_TLS ||
               (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0)) {
      executable.writable_bytes += segment.p_memsz;
    } else if (segment.p_type == PT_GNU_RELRO) {
      executable.writable_bytes -= std::min<Bytes>(segment.p_memsz, executable.writable_bytes);
    }
  }
}

void read_imports(Elf* elf, Executable& executable) {
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_DYNSYM) continue;
    Elf_Data* table = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int index = 1; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
      const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
      if (name == nullptr) continue;
      // The linker copies the C++ library's variables into the executable.
      const bool is_copied = std::string_view(name).starts_with("_ZSt");
      if (symbol.st_shndx == SHN_UNDEF || is_copied) executable.imports.emplace_back(name);
    }
  }
}

}  // namespace

Executable Executable::read(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) throw InputError(path, std::strerror(errno), "Make the program readable");
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(
      elf_begin(file.number(), ELF_C_READ_MMAP, nullptr), elf_end);
  std::size_t size = 0;
  const char* bytes = elf_rawfile(elf.get(), &size);
  const std::string_view contents(bytes, bytes == nullptr ? 0 : size);

  Executable executable;
  const ObjectFile object(path);
  executable.is_script = contents.starts_with("#!");
  if (executable.is_script) {
    executable.interpreter = object.script_interpreter();
    return executable;
  }
  GElf_Ehdr header;
  if (gelf_getehdr(elf.get(), &header) == nullptr) {
    throw InputError(path, "this is neither a Linux executable nor a script that starts with #!",
                     "If it is source code, compile it first with `mpisim cc`");
  }
  if (header.e_machine != __ehdr_start.e_machine ||
      header.e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS]) {
    throw InputError(path, "this program was built for another kind of processor",
                     "Rebuild it on this machine with `mpisim cc`");
  }
  if (header.e_shoff + Bytes{header.e_shnum} * header.e_shentsize > contents.size()) {
    throw InputError(path, "this executable is cut short", "Copy or build it again");
  }
  read_segments(elf.get(), contents, executable);
  read_imports(elf.get(), executable);
  executable.contains_mpi = object.holds_mpi_library();
  return executable;
}

}  // namespace mpisim
