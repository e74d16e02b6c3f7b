#include "mpi_frontend/datatypes/external32.hpp"

#include <bit>

#include "mpi_frontend/datatypes/walk.hpp"

namespace mpisim {
namespace {

static_assert(std::endian::native == std::endian::little);

/// One number: a basic element, or half of a complex one.
struct Number {
  std::byte* address;
  Bytes size;
  Bytes external_size;
  Representation representation;
};

template <class Visitor>
void for_each_number(const TypedBuffer& data, Visitor visit) {
  for_each_basic_block(*data.type, data.count, [&](const Block& block) {
    const Predefined& facts = *block.type->predefined();
    const int parts = facts.family == Family::complex ? 2 : 1;
    Number number{displace(data.address, block.displacement), block.type->size() / parts,
                  facts.external_size / parts, facts.representation};
    for (Count i = 0; i < block.count * parts; ++i, number.address += number.size) visit(number);
  });
}

template <class From, class To>
void convert_real(const std::byte* from, std::byte* to) {
  From value;
  std::memcpy(&value, from, sizeof value);
  const To converted = static_cast<To>(value);
  std::memcpy(to, &converted, sizeof converted);
}

void write_number(const Number& number, std::byte* into) {
  std::memcpy(into, number.address, number.external_size);
  if (number.representation == Representation::real80) {
    convert_real<long double, __float128>(into, into);
  }
  std::reverse(into, into + number.external_size);
}

void read_number(const std::byte* packed, const Number& number) {
  std::reverse_copy(packed, packed + number.external_size, number.address);
  if (number.representation == Representation::real80) {
    convert_real<__float128, long double>(number.address, number.address);
  }
  const bool is_negative =
      number.representation == Representation::int64 && packed[0] >= std::byte{0x80};
  std::fill(number.address + number.external_size, number.address + number.size,
            is_negative ? std::byte{0xff} : std::byte{0});
}

}  // namespace

void pack_external(const TypedBuffer& data, std::byte* into) {
  for_each_number(data, [&](const Number& number) {
    write_number(number, into);
    into += number.external_size;
  });
}

void unpack_external(const std::byte* packed, const TypedBuffer& data) {
  for_each_number(data, [&](const Number& number) {
    read_number(packed, number);
    packed += number.external_size;
  });
}

}  // namespace mpisim
