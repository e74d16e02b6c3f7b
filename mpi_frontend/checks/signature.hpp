#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <unordered_map>

#include "mpi_frontend/datatypes/typed_buffer.hpp"

namespace mpisim::checks {

/// How the signatures at the two ends of a message compare, from the best to the worst.
enum class Likeness : std::uint8_t {
  same,          ///< Or one end is MPI_PACKED, which matches all.
  stored_alike,  ///< Such as MPI_INT and MPI_INT32_T.
  untyped,       ///< One end has MPI_BYTE, and the other does not.
  different,
};

/// A sequence of basic types, in the same few plain bytes whatever its length.
class Signature {
 public:
  Signature() = default;
  /// The first `size` bytes of a value of this basic type.
  Signature(const Datatype& basic, Bytes size);

  void append(const Signature& tail);
  /// Takes log(times) steps.
  Signature repeated(Count times) const;

  Bytes size() const { return size_; }
  Likeness compare(const Signature& other) const;
  bool is_identical(const Signature& other) const { return types_ == other.types_; }
  /// Such as "4 MPI_INT", or the start of a longer sequence.
  std::string describe() const;

 private:
  /// The sequence as digits of a number, modulo a prime, so that hashes can be joined.
  struct Hash {
    std::uint64_t value = 0;
    std::uint64_t scale = 1;

    void append(Hash tail);
    bool operator==(const Hash&) const = default;
  };
  struct Run {
    int type = 0;  ///< An MPI_Datatype.
    Count count = 0;
  };

  // Both have one digit for each byte.
  Hash types_;
  Hash representations_;
  Bytes size_ = 0;
  std::array<Run, 4> first_runs_;
  std::uint8_t run_count_ = 0;
  bool has_more_runs_ = false;
  bool has_bytes_ = false;
  bool has_packed_ = false;
};

/// Gives signatures, and remembers those of recent types.
class Signatures {
 public:
  Signature of(const Datatype& type);
  Signature of(const TypedBuffer& data) { return of(*data.type).repeated(data.count); }
  /// Of as much of an endless row of `type`s as `size` bytes fill.
  Signature of_start(const Datatype& type, Bytes size);

 private:
  struct Known {
    DatatypeRef type;  ///< Keeps its address from being used again.
    Signature signature;
  };

  const Signature& look_up(const Datatype& type);
  [[gnu::noinline]] const Signature& remember(const Datatype& type);
  Signature of_blocks(std::span<const Block> blocks);

  std::unordered_map<const Datatype*, Known> known_;
};

}  // namespace mpisim::checks
