// mpisim-scheduler: the process that simulates a job whose ranks are processes.
#include "simulator/board/job_board.hpp"
#include "simulator/hosts/process/process_host.hpp"

int main() {
  using namespace mpisim;
  JobBoard::serve([](const JobDescription& job, JobBoard::Live& live) {
    // Never destroyed: that would unwind the fibers of ranks that are still blocked.
    static auto* const host = new ProcessHost(job, live.totals);
    return host->run_job();
  });
}
