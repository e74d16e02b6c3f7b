#pragma once

namespace mpisim {

struct Crash {
  int signal = 0;
  bool is_fault = false;  ///< The processor raised the signal, and no process sent it.
  bool knows_address = false;
  const void* address = nullptr;        ///< That faulted.
  const void* stack_pointer = nullptr;  ///< Null on a processor that we do not know.
  /// Of an exception that nothing caught. The type's name is mangled.
  const char* exception_type = "";
  const char* exception_message = "";
};

/// Calls `last_words` when the process crashes, even on a full stack; the
/// signal then takes its course. A handler that the program or a sanitizer has set stays.
void on_crash(void (*last_words)(const Crash& crash));

}  // namespace mpisim
