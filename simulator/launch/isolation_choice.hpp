#pragma once

#include <string>
#include <vector>

#include "simulator/launch/job_request.hpp"
#include "simulator/programs/checked_program.hpp"

namespace mpisim {

struct IsolationChoice {
  Isolation isolation = Isolation::process;
  std::string note;     ///< Why a large job takes processes.
  std::string warning;  ///< Why fibers, which the user insists on, may give a wrong answer.
};

/// Throws InputError if fibers are asked for and cannot run the job at all.
IsolationChoice choose_isolation(const JobRequest& request,
                                 const std::vector<CheckedProgram>& programs);

}  // namespace mpisim
