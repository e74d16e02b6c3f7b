#pragma once

#include <string>

#include "simulator/programs/checked_program.hpp"

namespace mpisim {

/// Why ranks of this program could disturb each other in one process, as in "it calls fork". Empty
/// if nothing shows that they could.
std::string fiber_hazard(const CheckedProgram& program);

}  // namespace mpisim
