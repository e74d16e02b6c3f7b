#pragma once

namespace mpisim {

/// For MPI_Init. Ends the process if it has loaded another kind of MPI, which `mpisim run` cannot
/// foresee of a wrapper's program or of a module that is loaded late.
void prepare_to_join();

/// Until then, a program that this process starts may be the real rank.
[[gnu::visibility("default")]] bool has_joined_job();

}  // namespace mpisim
