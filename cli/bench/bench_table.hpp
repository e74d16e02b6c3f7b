#pragma once

#include <string>
#include <vector>

#include "experiments/benchmarks/benchmark_run.hpp"

namespace mpisim {

/// A title, then the results with the platforms side by side.
std::string bench_table(const Benchmark& benchmark, const std::vector<BenchmarkRun>& runs);

}  // namespace mpisim
