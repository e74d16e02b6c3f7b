#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <new>
#include <vector>

#include "taco/detail/code_name.h"
#include "taco/detail/type_forms.h"

// Values as bytes. All nodes run the same build, so they agree on sizes and byte order.

namespace taco::detail {

using Bytes = std::vector<std::byte>;

/// What a Reader has yet to read. It can be passed on as it is.
struct Unread {
  const std::byte* data;
  std::size_t size;
};

class Writer {
 public:
  template <class... Values>
  Writer& operator()(const Values&... values) {
    (write(values), ...);
    return *this;
  }

  Bytes take() { return std::move(bytes_); }

 private:
  template <class T>
  void write(const T& value) {
    constexpr Form form = checked_form_of<T>();
    // One hook serves both ways, so it cannot be const.
    if constexpr (form == Form::own_hook) {
      const_cast<T&>(value).serialize(*this);
    } else if constexpr (form == Form::free_hook) {
      serialize(*this, const_cast<T&>(value));
    } else if constexpr (form == Form::parts) {
      write(value.parts());
    } else if constexpr (form == Form::function) {
      write(FunctionName<T>(value));
    } else if constexpr (form == Form::method) {
      write(MethodName<T>(value));
    } else if constexpr (form == Form::optional) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (form == Form::tuple) {
      std::apply(*this, value);
    } else if constexpr (form == Form::container) {
      write_elements(value);
    } else if constexpr (!std::is_empty_v<T>) {
      append(&value, sizeof value);
    }
  }

  template <class T, std::size_t Size>
  void write(const T (&elements)[Size]) {
    for (const T& element : elements) write(element);
  }

  void write(Unread bytes) { append(bytes.data, bytes.size); }

  template <class Container>
  void write_elements(const Container& container) {
    using Element = typename Container::value_type;
    const auto count = static_cast<std::size_t>(std::distance(container.begin(), container.end()));
    write(count);
    if constexpr (allows<PlainBlock, Container>) {
      append(container.data(), count * sizeof(Element));
    } else {
      for (const Element& element : container) write(element);
    }
  }

  void append(const void* data, std::size_t size) {
    constexpr std::size_t usual_size = 64;
    if (bytes_.capacity() == 0) bytes_.reserve(usual_size);
    const std::size_t start = bytes_.size();
    bytes_.resize(start + size);
    if (size > 0) std::memcpy(&bytes_[start], data, size);
  }

  Bytes bytes_;
};

class Reader {
 public:
  explicit Reader(const Bytes& bytes) : next_(bytes.data()), left_(bytes.size()) {}

  Unread rest() const { return {next_, left_}; }

  template <class... Values>
  Reader& operator()(Values&... values) {
    (fill(values), ...);
    return *this;
  }

  template <class T>
  T read() {
    constexpr Form form = checked_form_of<T>();
    if constexpr (form == Form::own_hook) {
      T value{};
      value.serialize(*this);
      return value;
    } else if constexpr (form == Form::free_hook) {
      T value{};
      serialize(*this, value);
      return value;
    } else if constexpr (form == Form::parts) {
      return T(read<OwnParts<T>>());
    } else if constexpr (form == Form::function) {
      return read<FunctionName<T>>().pointer();
    } else if constexpr (form == Form::method) {
      return read<MethodName<T>>().pointer();
    } else if constexpr (form == Form::optional) {
      return read<bool>() ? T(read<typename T::value_type>()) : T();
    } else if constexpr (form == Form::tuple) {
      return read_parts<T>(std::make_index_sequence<std::tuple_size_v<T>>());
    } else if constexpr (form == Form::container) {
      return read_elements<T>();
    } else {
      alignas(T) std::byte bytes[sizeof(T)] = {};  // A T may lack a default constructor.
      if (!std::is_empty_v<T>) extract(bytes, sizeof bytes);
      return *std::launder(reinterpret_cast<T*>(bytes));
    }
  }

 private:
  template <class T>
  void fill(T& value) {
    if constexpr (std::is_array_v<T>) {
      for (auto& element : value) fill(element);
    } else {
      value = read<T>();
    }
  }

  template <class Tuple, std::size_t... Index>
  Tuple read_parts(std::index_sequence<Index...> /*indices*/) {
    return Tuple{read<std::remove_const_t<std::tuple_element_t<Index, Tuple>>>()...};
  }

  template <class Container>
  Container read_elements() {
    using Element = typename Container::value_type;
    const auto count = read<std::size_t>();
    if constexpr (allows<PlainBlock, Container>) {
      Container block(count, Element());
      extract(block.data(), count * sizeof(Element));
      return block;
    } else {
      std::vector<Element> elements;
      elements.reserve(count);
      while (elements.size() < count) elements.push_back(read<Element>());
      return Container(std::make_move_iterator(elements.begin()),
                       std::make_move_iterator(elements.end()));
    }
  }

  void extract(void* into, std::size_t size) {
    if (size > left_) throw Error("a serialize hook reads more than it has written");
    if (size > 0) std::memcpy(into, next_, size);
    next_ += size;
    left_ -= size;
  }

  const std::byte* next_;
  std::size_t left_;
};

}  // namespace taco::detail
