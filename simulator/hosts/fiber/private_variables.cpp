#include "simulator/hosts/fiber/private_variables.hpp"

#include <utility>

#include "support/libc_function.hpp"

namespace mpisim {
namespace {

/// Not memcpy by name: a sanitizer's would object to the red zones between the variables.
auto* const copy_raw = libc_function<void*(void*, const void*, std::size_t)>("memcpy");

}  // namespace

PrivateVariables::PrivateVariables(std::vector<std::span<std::byte>> regions, std::size_t ranks)
    : regions_(std::move(regions)), ranks_(static_cast<RankId>(ranks)) {
  for (const auto region : regions_) {
    initial_.resize(size_ + region.size());
    copy_raw(initial_.data() + size_, region.data(), region.size());
    size_ = initial_.size();
  }
  store_ = std::make_unique_for_overwrite<std::byte[]>(size_ * ranks);
}

void PrivateVariables::start(RankId rank) { copy_raw(stored(rank), initial_.data(), size_); }

void PrivateVariables::make_resident(RankId rank) {
  if (rank == resident_) return;
  std::byte* outgoing = stored(std::exchange(resident_, rank));
  const std::byte* incoming = stored(rank);
  for (const auto region : regions_) {
    copy_raw(outgoing, region.data(), region.size());
    copy_raw(region.data(), incoming, region.size());
    outgoing += region.size();
    incoming += region.size();
  }
}

bool PrivateVariables::holds(const std::byte* address) const {
  const auto contains = [address](std::span<const std::byte> region) {
    return address >= region.data() && address < region.data() + region.size();
  };
  return contains({stored(0), stored(ranks_)}) || std::ranges::any_of(regions_, contains);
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
