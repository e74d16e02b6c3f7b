#pragma once

#include "simulator/diagnosis/finding_entry.hpp"
#include "simulator/system/last_words.hpp"

// The ways in which one rank cuts a job short. `words` are its own, or null if it left none.

namespace mpisim {

FindingEntry diagnose_crash(RankName rank, int signal, const LastWords* words);
/// Between MPI_Init and MPI_Finalize.
FindingEntry diagnose_early_exit(RankName rank, int status, const LastWords* words);
FindingEntry diagnose_abort(RankName rank, int code, const LastWords* words);

/// What follows the name of a rank: "overran its stack of ...", and the remedy.
std::string describe_overrun(Bytes stack_size);

std::vector<Frame> backtrace_of(const LastWords& words);

}  // namespace mpisim
