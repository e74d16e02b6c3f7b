// A new thread inherits its maker's cores, and must not be confined to the job's one.
#include <pthread.h>

#include "runtime/attachment.hpp"
#include "support/libc_function.hpp"

extern "C" [[gnu::visibility("default")]] int pthread_create(pthread_t* thread,
                                                             const pthread_attr_t* attributes,
                                                             void* (*body)(void*),
                                                             void* argument) noexcept {
  static auto* const real = mpisim::next_function<decltype(pthread_create)>("pthread_create");
  mpisim::use_all_cores();
  return real(thread, attributes, body, argument);
}
