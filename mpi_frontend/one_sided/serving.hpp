#pragma once

// A target takes no part in an access, so programs count on it to serve one in any call.

namespace mpisim {

class Rank;

/// Begins each call that is not local, while the rank has windows: handles all that has come by
/// the rank's time.
[[gnu::cold]] void serve_windows(Rank& rank);

/// For a call with which the rank may be spinning on memory: lets some time pass.
void let_others_run(Rank& rank);

}  // namespace mpisim
