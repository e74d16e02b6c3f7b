#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "simulator/rank/attachment.hpp"
#include "support/quantities.hpp"

// What libmpisim offers the two libraries that are preloaded with it.
#pragma GCC visibility push(default)
namespace mpisim {

/// Null outside a rank of a simulated job. The fiber host swaps it.
extern Attachment* current_attachment;

enum class ClockKind { calendar, monotonic, processor, thread };

// Each of these declines, and so leaves the call to libc, before MPI_Init, outside a simulated
// rank, and in the threads that a fiber starts.
std::optional<std::chrono::nanoseconds> simulated_clock(ClockKind kind);
bool simulated_sleep(Time duration);
std::optional<std::string> simulated_host_name();
bool is_simulated_thread();

/// These free a rank's process from the core that its job takes turns on.
void use_all_cores_this_turn();
void use_all_cores_for_good();

}  // namespace mpisim
#pragma GCC visibility pop
