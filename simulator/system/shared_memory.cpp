#include "simulator/system/shared_memory.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

namespace mpisim {

SharedMemory::SharedMemory(Bytes size)
    : owned_file_(checked(memfd_create("mpisim", MFD_CLOEXEC), "creating shared memory")),
      path_(fmt::format("/proc/{}/fd/{}", getpid(), owned_file_.number())),
      size_(size) {
  checked(ftruncate(owned_file_.number(), size), "sizing shared memory (see `ulimit -f`)");
  map(owned_file_);
}

SharedMemory::SharedMemory(std::string path, Bytes size) : path_(std::move(path)), size_(size) {
  map(Descriptor(
      checked(open(path_.c_str(), O_RDWR | O_CLOEXEC), "opening mpisim's shared memory")));
}

SharedMemory::~SharedMemory() { munmap(address_, size_); }

void SharedMemory::map(const Descriptor& file) {
  address_ = checked(mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0),
                     "mapping shared memory");
}

}  // namespace mpisim
