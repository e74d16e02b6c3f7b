#pragma once

#include <string>
#include <vector>

#include "experiments/benchmarks/benchmark_run.hpp"
#include "experiments/measurements/prediction.hpp"
#include "experiments/measurements/program_runs.hpp"
#include "experiments/report/run_profile.hpp"
#include "simulator/launch/launch.hpp"

namespace mpisim {

/// What --json writes. All are here so that only one source file compiles the JSON library.
std::string json_of_run(const JobRequest& request, const JobResult& result,
                        const RunProfile* profile = nullptr);
std::string json_of_findings(const JobResult& result);
std::string json_of_bench(const Benchmark& benchmark, const std::vector<BenchmarkRun>& runs);
std::string json_of_validation(const std::string& platform,
                               const std::vector<Prediction>& predictions,
                               const std::vector<std::string>& warnings);
std::string json_of_validation(const ProgramRuns& runs);

}  // namespace mpisim
