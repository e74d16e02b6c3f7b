#pragma once

#include <atomic>

namespace mpisim {

/// A function of the OpenMP runtime that we stand in front of. Libraries that are opened privately,
/// as Python's extensions are, may each bring their own runtime.
class OpenmpFunction {
 public:
  constexpr explicit OpenmpFunction(const char* name) : name_(name) {}

  /// The one that the code at `caller` would have reached.
  template <class Function>
  Function* as_seen_from(const void* caller) {
    void* function = global_.load(std::memory_order_relaxed);
    return reinterpret_cast<Function*>(function != nullptr ? function : find(caller));
  }

 private:
  void* find(const void* caller);

  const char* name_;
  std::atomic<void*> global_ = nullptr;
};

class ThreadScheduler;

/// LLVM's runtime waits for a lock by spinning and yielding, which is no work of the program's.
void note_yield(ThreadScheduler& threads);

}  // namespace mpisim
