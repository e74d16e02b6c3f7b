#include "simulator/kernel/bulk_copy.hpp"

#include <algorithm>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace mpisim {

void copy_past_cache(const std::byte* from, std::span<std::byte> into) {
  std::size_t done = 0;
#ifdef __SSE2__
  constexpr std::size_t line = 64;
  done = std::min(-reinterpret_cast<std::uintptr_t>(into.data()) % line, into.size());
  std::copy_n(from, done, into.data());
  for (; done + line <= into.size(); done += line) {
    const auto* source = reinterpret_cast<const __m128i*>(from + done);
    auto* target = reinterpret_cast<__m128i*>(&into[done]);
#pragma GCC unroll 4
    for (std::size_t part = 0; part < line / sizeof(__m128i); ++part) {
      _mm_stream_si128(target + part, _mm_loadu_si128(source + part));
    }
  }
  _mm_sfence();
#endif
  std::copy_n(from + done, into.size() - done, into.data() + done);
}

}  // namespace mpisim
