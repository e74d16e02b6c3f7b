#include "simulator/hosts/fiber/private_variables.hpp"

#include "support/libc_function.hpp"

namespace mpisim {
namespace {

/// Not memcpy by name: a sanitizer's would object to the red zones between the variables.
auto* const copy_raw = libc_function<void*(void*, const void*, std::size_t)>("memcpy");

}  // namespace

PrivateVariables::PrivateVariables(std::vector<std::span<std::byte>> regions, std::size_t ranks)
    : regions_(std::move(regions)), has_run_(ranks) {
  for (const auto region : regions_) {
    initial_.resize(size_ + region.size());
    copy_raw(initial_.data() + size_, region.data(), region.size());
    size_ = initial_.size();
  }
  store_ = std::make_unique_for_overwrite<std::byte[]>(size_ * ranks);
}

void PrivateVariables::make_resident(RankId rank) {
  if (rank == resident_) return;
  const std::byte* incoming = has_run_[rank] ? stored(rank) : initial_.data();
  has_run_[rank] = true;
  Bytes offset = 0;
  for (const auto region : regions_) {
    if (resident_ >= 0) copy_raw(stored(resident_) + offset, region.data(), region.size());
    copy_raw(region.data(), incoming + offset, region.size());
    offset += region.size();
  }
  resident_ = rank;
}

std::byte* PrivateVariables::locate(RankId owner, std::byte* address) {
  if (owner == resident_) return address;
  std::byte* copy = stored(owner);
  for (const auto region : regions_) {
    if (address >= region.data() && address < region.data() + region.size()) {
      return copy + (address - region.data());
    }
    copy += region.size();
  }
  return address;
}

}  // namespace mpisim
