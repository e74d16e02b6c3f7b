#pragma once

#include "experiments/profile/trace_writer.hpp"
#include "experiments/traces/spool_file.hpp"

namespace mpisim {

/// Writes Chrome's trace event format, which Perfetto reads. `text` is complete after `finish`.
std::unique_ptr<TraceWriter> make_chrome_trace(SpoolFile& text);

}  // namespace mpisim
