#pragma once

namespace mpisim {

/// Calls `last_words` with the faulting address when the process crashes, even on a full stack; the
/// signal then takes its course. A handler that the program or a sanitizer has set stays.
void on_crash(void (*last_words)(const void* address));

}  // namespace mpisim
