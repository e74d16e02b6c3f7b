#pragma once

#include <cstddef>
#include <span>

namespace mpisim {

/// Whether about `transfers_at_once` transfers of this size would sweep the cache clean.
inline bool overflows_cache(std::size_t size, std::size_t transfers_at_once) {
  constexpr std::size_t smallest_streamed = 4096;
  constexpr std::size_t cache_size = 16 << 20;  // An estimate of what one core can count on.
  return size >= smallest_streamed && size * transfers_at_once > cache_size;
}

/// This spares reading the destination first, and keeps the ranks' state in the cache.
void copy_past_cache(const std::byte* from, std::span<std::byte> into);

}  // namespace mpisim
