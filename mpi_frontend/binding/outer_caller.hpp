#pragma once

namespace mpisim {

/// Set while another language's binding is on its way to the C entry point, whose own caller is
/// then not the program. A call that may wait takes it, so no other fiber ever sees it.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local const void* outer_caller;

/// The first statement of an entry point that passes its call on to C's.
class OuterCaller {
 public:
  explicit OuterCaller(const void* return_address) { outer_caller = return_address; }
  OuterCaller(const OuterCaller&) = delete;
  OuterCaller& operator=(const OuterCaller&) = delete;
  ~OuterCaller() { outer_caller = nullptr; }
};

}  // namespace mpisim
