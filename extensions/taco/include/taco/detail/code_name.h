#pragma once

#include <link.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "taco/error.h"

namespace taco::detail {

/// Names a function on every node, wherever each has loaded it: by its module, which is the program
/// or a library, and its offset there. With no module it is a plain number, such as a null pointer
/// or a virtual function's slot.
struct CodeName {
  std::uint32_t module = 0;
  std::uint32_t offset = 0;
};

class LoadedCode {
 public:
  CodeName name_of(std::uintptr_t address) {
    if (address < lowest_mapped_address) return {0, static_cast<std::uint32_t>(address)};
    const Segment* found = find([&](const Segment& segment) { return segment.holds(address); });
    if (found == nullptr) throw Error("a function that is to travel lies in no loaded file");
    return {found->module, static_cast<std::uint32_t>(address - found->base)};
  }

  std::uintptr_t address_of(CodeName name) {
    if (name.module == 0) return name.offset;
    const Segment* found = find([&](const Segment& segment) {
      return segment.module == name.module && segment.holds(segment.base + name.offset);
    });
    if (found == nullptr) {
      throw Error(
          "the node lacks the function that was called. All nodes must run the same build "
          "of the program and its libraries");
    }
    return found->base + name.offset;
  }

 private:
  static constexpr std::uintptr_t lowest_mapped_address = 1 << 16;

  struct Segment {
    std::uint32_t module;
    std::uintptr_t base;
    std::uintptr_t start;
    std::uintptr_t size;

    bool holds(std::uintptr_t address) const { return address - start < size; }
  };

  /// Looks again before it gives up, since a library may have been loaded meanwhile.
  template <class Condition>
  const Segment* find(const Condition& is_wanted) {
    for (const bool afresh : {false, true}) {
      if (afresh) {
        segments_.clear();
        dl_iterate_phdr(add_module, &segments_);
      }
      for (const Segment& segment : segments_) {
        if (is_wanted(segment)) return &segment;
      }
    }
    return nullptr;
  }

  /// From the file's name and its notes, which hold the linker's build id. Never 0.
  static std::uint32_t number_of(const dl_phdr_info& module) {
    const std::string_view path = module.dlpi_name;
    std::string identity(path.substr(path.rfind('/') + 1));
    for (int index = 0; index < module.dlpi_phnum; ++index) {
      const auto& header = module.dlpi_phdr[index];
      if (header.p_type != PT_NOTE) continue;
      identity.append(reinterpret_cast<const char*>(module.dlpi_addr + header.p_vaddr),
                      header.p_memsz);
    }
    return static_cast<std::uint32_t>(std::hash<std::string>()(identity)) | 1;
  }

  static int add_module(dl_phdr_info* module, std::size_t /*size*/, void* segments) {
    for (int index = 0; index < module->dlpi_phnum; ++index) {
      const auto& header = module->dlpi_phdr[index];
      if (header.p_type != PT_LOAD || (header.p_flags & PF_X) == 0) continue;
      static_cast<std::vector<Segment>*>(segments)->push_back(
          {number_of(*module), module->dlpi_addr, module->dlpi_addr + header.p_vaddr,
           header.p_memsz});
    }
    return 0;
  }

  std::vector<Segment> segments_;
};

/// Never destroyed, since calls are still served while the program exits.
inline LoadedCode& loaded_code() {
  static auto* const code = new LoadedCode;
  return *code;
}

/// A pointer to a function, as plain bytes that mean the same on every node. So whatever holds one
/// can travel inside a plain struct or a lambda.
template <class Pointer>
class FunctionName {
 public:
  FunctionName() = default;
  explicit FunctionName(Pointer function)
      : code_(loaded_code().name_of(reinterpret_cast<std::uintptr_t>(function))) {}

  Pointer pointer() const { return reinterpret_cast<Pointer>(loaded_code().address_of(code_)); }

 private:
  CodeName code_;
};

/// The same for a pointer to a method.
template <class Pointer>
class MethodName {
 public:
  explicit MethodName(Pointer method) {
    const auto parts = __builtin_bit_cast(Parts, method);
    code_ = loaded_code().name_of(parts.code_or_slot);
    adjustment_ = static_cast<std::int32_t>(parts.adjustment);
  }

  Pointer pointer() const {
    const Parts parts{loaded_code().address_of(code_), adjustment_};
    return __builtin_bit_cast(Pointer, parts);
  }

 private:
  /// As the Itanium C++ ABI lays it out.
  struct Parts {
    std::uintptr_t code_or_slot;
    std::ptrdiff_t adjustment;
  };

  CodeName code_;
  std::int32_t adjustment_;
};

}  // namespace taco::detail
