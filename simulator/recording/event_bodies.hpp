#pragma once

#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

#include "simulator/recording/events.hpp"
#include "simulator/wire.hpp"

namespace mpisim::recording {

using Body = std::span<const std::byte>;

/// Only a program that writes over the simulator's memory can cause this.
struct DamagedRecording : std::runtime_error {
  DamagedRecording() : std::runtime_error("the recording was overwritten") {}
};

template <class T>
Body plain_body(const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  return std::as_bytes(std::span(&value, 1));
}

/// For a value with strings or vectors.
template <class T>
std::vector<std::byte> packed_body(const T& value) {
  struct {
    void write(const void* data, Bytes size) {
      const auto* first = static_cast<const std::byte*>(data);
      bytes.insert(bytes.end(), first, first + size);
    }
    std::vector<std::byte> bytes;
  } stream;
  wire::put(stream, value);
  return std::move(stream.bytes);
}

/// Takes a value of either kind off the front of `body`.
template <class T>
T unpack(Body& body) {
  struct {
    void read(void* data, Bytes size) {
      if (size > rest.size()) throw DamagedRecording();
      std::memcpy(data, rest.data(), size);
      rest = rest.subspan(size);
    }
    Body& rest;
  } stream{body};
  return wire::get<T>(stream);
}

}  // namespace mpisim::recording
