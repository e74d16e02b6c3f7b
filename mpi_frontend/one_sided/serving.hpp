#pragma once

// A target takes no part in an access, so programs count on it to serve one in any call.

namespace mpisim {

class Rank;

/// For each call that is not local. While the rank has windows, some of them let time pass.
void poll_now_and_then(Rank& rank);

/// For a call with which the rank may be spinning on memory: lets some time pass.
void let_others_run(Rank& rank);

}  // namespace mpisim
