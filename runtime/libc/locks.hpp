#pragma once

#include <pthread.h>

namespace mpisim {

/// Whether it is neither robust, nor shared by processes, nor changes priorities.
inline bool is_plain(const pthread_mutex_t& mutex) {
  constexpr int bits_of_those = 0xf0;  // In glibc's nptl/pthreadP.h.
  return (mutex.__data.__kind & bits_of_those) == 0;
}

/// libc's own unlock, which wakes no thread that waits in the scheduler.
int unlock_quietly(pthread_mutex_t* mutex);

}  // namespace mpisim
