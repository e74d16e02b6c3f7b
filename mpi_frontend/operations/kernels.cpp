#include "mpi_frontend/operations/kernels.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <type_traits>

namespace mpisim {
namespace {

using enum OperationKind;

template <class Value>
Value load(const std::byte* from) {
  Value value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class Value>
void store(Value value, std::byte* to) {
  std::memcpy(to, &value, sizeof value);
}

template <class Value, class Function>
void combine_values(const std::byte* in, std::byte* in_out, Count count) {
  for (Bytes at = 0; at < count * sizeof(Value); at += sizeof(Value)) {
    store<Value>(Function{}(load<Value>(in + at), load<Value>(in_out + at)), in_out + at);
  }
}

/// Of equal values, the one with the lower index wins.
template <class Value, class Index, class IsBetter>
void combine_pairs(const std::byte* in, std::byte* in_out, Count count) {
  constexpr Bytes index_at = std::max(sizeof(Value), sizeof(Index));
  for (Count i = 0; i < count; ++i, in += 2 * index_at, in_out += 2 * index_at) {
    const auto value = load<Value>(in);
    const auto index = load<Index>(in + index_at);
    const auto held = load<Value>(in_out);
    if (IsBetter{}(value, held) || (value == held && index < load<Index>(in_out + index_at))) {
      store(value, in_out);
      store(index, in_out + index_at);
    }
  }
}

/// std::complex is not defined for 128-bit reals.
template <class Real>
struct Complex {
  Real real;
  Real imaginary;

  Complex operator+(Complex other) const {
    return {real + other.real, imaginary + other.imaginary};
  }
  Complex operator*(Complex other) const {
    return {real * other.real - imaginary * other.imaginary,
            real * other.imaginary + imaginary * other.real};
  }
};

struct Larger {
  auto operator()(auto left, auto right) const { return left > right ? left : right; }
};

struct Smaller {
  auto operator()(auto left, auto right) const { return left < right ? left : right; }
};

struct EitherAlone {
  bool operator()(bool left, bool right) const { return left != right; }
};

template <class Value>
Kernel ordering_kernel(OperationKind kind) {
  return kind == max ? combine_values<Value, Larger> : combine_values<Value, Smaller>;
}

template <class Value, class Wide = Value>
Kernel arithmetic_kernel(OperationKind kind) {
  if (kind == sum) return combine_values<Value, std::plus<Wide>>;
  return combine_values<Value, std::multiplies<Wide>>;
}

template <class Value>
Kernel logical_kernel(OperationKind kind) {
  if (kind == logical_and) return combine_values<Value, std::logical_and<>>;
  if (kind == logical_or) return combine_values<Value, std::logical_or<>>;
  return combine_values<Value, EitherAlone>;
}

/// But for their order, signed integers are treated as unsigned: the same bits, and no overflow.
template <class Integer>
Kernel integer_kernel(OperationKind kind) {
  using Bits = std::make_unsigned_t<Integer>;
  switch (kind) {
    case max:
    case min:
      return ordering_kernel<Integer>(kind);
    case logical_and:
    case logical_or:
    case logical_xor:
      return logical_kernel<Bits>(kind);
    case bitwise_and:
      return combine_values<Bits, std::bit_and<>>;
    case bitwise_or:
      return combine_values<Bits, std::bit_or<>>;
    case bitwise_xor:
      return combine_values<Bits, std::bit_xor<>>;
    default:
      return arithmetic_kernel<Bits, std::common_type_t<Bits, unsigned>>(kind);
  }
}

template <class Value, class Index>
Kernel pair_kernel(OperationKind kind) {
  if (kind == max_location) return combine_pairs<Value, Index, std::greater<>>;
  return combine_pairs<Value, Index, std::less<>>;
}

template <class Value>
Kernel kernel_for(OperationKind kind, const Datatype& type) {
  const Family family = type.predefined()->family;
  if (family == Family::pair) {
    // Fortran's pairs hold the index in the value's type.
    const std::span<const Block> parts = type.layout().blocks;
    return parts[0].type == parts[1].type ? pair_kernel<Value, Value>(kind)
                                          : pair_kernel<Value, int>(kind);
  }
  if constexpr (std::is_integral_v<Value>) {
    return integer_kernel<Value>(kind);
  } else {
    if (family == Family::complex) return arithmetic_kernel<Complex<Value>>(kind);
    if (kind == max || kind == min) return ordering_kernel<Value>(kind);
    if (kind == sum || kind == product) return arithmetic_kernel<Value>(kind);
    return logical_kernel<Value>(kind);
  }
}

bool is_allowed(OperationKind kind, Family family) {
  const bool is_ordered = family == Family::integer || family == Family::real;
  switch (kind) {
    case max:
    case min:
      return is_ordered;
    case sum:
    case product:
      return is_ordered || family == Family::complex;
    case logical_and:
    case logical_or:
    case logical_xor:
      // Of the numbers, the standard allows only C's integers. MPICH allows all.
      return is_ordered || family == Family::logical;
    case bitwise_and:
    case bitwise_or:
    case bitwise_xor:
      return family == Family::integer || family == Family::byte;
    case min_location:
    case max_location:
      return family == Family::pair;
    default:
      return false;
  }
}

}  // namespace

Kernel find_kernel(OperationKind kind, const Datatype& type) {
  // In the order of Representation.
  static constexpr Kernel (*finders[])(OperationKind, const Datatype&) = {
      nullptr,
      kernel_for<std::int8_t>,
      kernel_for<std::int16_t>,
      kernel_for<std::int32_t>,
      kernel_for<std::int64_t>,
      kernel_for<std::uint8_t>,
      kernel_for<std::uint16_t>,
      kernel_for<std::uint32_t>,
      kernel_for<std::uint64_t>,
      kernel_for<float>,
      kernel_for<double>,
      kernel_for<long double>,
      kernel_for<__float128>,
  };
  const Predefined& facts = *type.predefined();
  if (!is_allowed(kind, facts.family)) return nullptr;
  return finders[static_cast<int>(facts.representation)](kind, type);
}

}  // namespace mpisim
