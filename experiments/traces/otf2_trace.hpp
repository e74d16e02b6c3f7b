#pragma once

#include "experiments/profile/trace_writer.hpp"
#include "experiments/traces/otf2_files.hpp"

namespace mpisim {

/// Writes the Open Trace Format 2, which Vampir and ViTE read. The files come with `finish`.
std::unique_ptr<TraceWriter> make_otf2_trace(const Otf2Files& files);

}  // namespace mpisim
