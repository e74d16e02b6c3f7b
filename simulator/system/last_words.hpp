#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "simulator/system/crash_handler.hpp"
#include "support/quantities.hpp"

namespace mpisim {

/// Where a rank was when it crashed or gave up, left in shared memory for a process that outlives
/// it. Zeroed memory is silence. Writing it allocates nothing, since the heap may be what broke.
class LastWords {
 public:
  struct Level {
    std::uintptr_t address;  ///< Inside the instruction that faulted or called.
    int repeats;
  };

  /// Notes the caller's backtrace.
  void note_place(int rank);
  /// For a signal handler. The unwinder may crash too, so this should come last.
  void note_crash(int rank, const Crash& crash, Bytes size_of_overrun_stack);

  /// Null unless the latest are this rank's.
  const LastWords* of_rank(int rank) const { return speaker_ == rank + 1 ? this : nullptr; }
  std::span<const Level> backtrace() const;
  /// The lines of /proc/PID/maps that have code.
  std::string code_listing() const;
  /// Such as "std::runtime_error (no such file)".
  std::string text_of_exception() const;

  int signal;     ///< 0 unless it crashed.
  bool is_fault;  ///< The processor raised the signal.
  bool knows_address;
  bool is_by_sanitizer;
  std::uintptr_t address;
  Bytes overrun_stack;  ///< Its size, if that is the cause.
  char exception[256];  ///< The mangled type of one that was not caught.

 private:
  void begin(int rank);
  void copy_code_listing();
  void unwind(bool from_signal);

  int speaker_;
  char exception_message_[256];
  std::size_t depth_;
  Level levels_[96];
  std::size_t listing_length_;
  char listing_[64 << 10];
};

}  // namespace mpisim
