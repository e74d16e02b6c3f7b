#pragma once

#include <string>
#include <vector>

#include "experiments/benchmarks/benchmark_run.hpp"
#include "simulator/launch/launch.hpp"

namespace mpisim {

/// What --json writes. Both are here so that only one source file compiles the JSON library.
std::string json_of_run(const JobRequest& request, const JobResult& result);
std::string json_of_bench(const Benchmark& benchmark, const std::vector<BenchmarkRun>& runs);

}  // namespace mpisim
