#include "simulator/system/last_words.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <string_view>
#include "support/demangled.hpp"

namespace mpisim {
namespace {

void copy_text(const char* text, std::span<char> into) {
  into[std::string_view(text).copy(into.data(), into.size() - 1)] = '\0';
}

std::string text_in(std::span<const char> field) {
  return {field.data(), strnlen(field.data(), field.size())};
}

}  // namespace

void LastWords::begin(int rank) {
  speaker_ = rank + 1;
  signal = 0;
  is_by_sanitizer = false;
  exception[0] = '\0';
  depth_ = 0;
  copy_code_listing();
}

void LastWords::note_place(int rank) {
  begin(rank);
  unwind(false);
}

void LastWords::note_crash(int rank, const Crash& crash, Bytes size_of_overrun_stack) {
  begin(rank);
  signal = crash.signal;
  is_fault = crash.is_fault;
  knows_address = crash.knows_address;
  address = reinterpret_cast<std::uintptr_t>(crash.address);
  overrun_stack = size_of_overrun_stack;
  copy_text(crash.exception_type, exception);
  copy_text(crash.exception_message, exception_message_);
  unwind(true);
}

void LastWords::copy_code_listing() {
  listing_length_ = 0;
  std::size_t end = 0;  // Of the line that is being read, which lies behind those that are kept.
  const int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
  char buffer[1024];
  for (ssize_t size = 0; (size = read(file, buffer, sizeof buffer)) > 0;) {
    for (const char letter : std::string_view(buffer, size)) {
      if (end < sizeof listing_) listing_[end++] = letter;
      if (letter != '\n') continue;
      const std::string_view line(listing_ + listing_length_, listing_ + end);
      if (line.find("xp ") != std::string_view::npos) listing_length_ = end;
      end = listing_length_;
    }
  }
  close(file);
}

void LastWords::unwind(bool from_signal) {
  struct Walk {
    LastWords& words;
    bool is_in_handler;
    int levels_left = 1 << 20;  ///< A damaged stack may lead in a circle.
  } walk{*this, from_signal};

  const auto visit = [](_Unwind_Context* context, void* state) {
    auto& [words, is_in_handler, levels_left] = *static_cast<Walk*>(state);
    int was_interrupted = 0;
    const std::uintptr_t next = _Unwind_GetIPInfo(context, &was_interrupted);
    if (next == 0 || --levels_left == 0) return _URC_END_OF_STACK;
    if (is_in_handler && was_interrupted == 0) return _URC_NO_REASON;
    is_in_handler = false;
    const std::uintptr_t instruction = was_interrupted != 0 ? next : next - 1;
    if (words.depth_ > 0 && words.levels_[words.depth_ - 1].address == instruction) {
      ++words.levels_[words.depth_ - 1].repeats;
      return _URC_NO_REASON;
    }
    if (words.depth_ == std::size(words.levels_)) return _URC_END_OF_STACK;
    words.levels_[words.depth_++] = {instruction, 0};
    return _URC_NO_REASON;
  };
  _Unwind_Backtrace(visit, &walk);
}

// The program could write here too, so no length is trusted.
std::span<const LastWords::Level> LastWords::backtrace() const {
  return {levels_, std::min(depth_, std::size(levels_))};
}

std::string LastWords::code_listing() const {
  return {listing_, std::min(listing_length_, sizeof listing_)};
}

std::string LastWords::text_of_exception() const {
  const std::string message = text_in(exception_message_);
  return "an exception of type " + demangled(text_in(exception)) +
         (message.empty() ? "" : " (" + message + ")");
}

}  // namespace mpisim
