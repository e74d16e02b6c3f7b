// OpenMP's threads meet through atomic variables, and libgomp's sleep in system calls of its own.
// So the scheduler learns of their meetings here: from the calls that GCC compiles a program's
// directives to, and from the interface for tools of LLVM's runtime.
#include <type_traits>

#include "runtime/libc/openmp_runtime.hpp"
#include "runtime/libc/waiting.hpp"

using namespace mpisim;

namespace {

using RegionBody = void(void*);

/// What the threads of a parallel region get instead of the program's data.
struct Region {
  void* reductions;  ///< The runtime looks for them in the first word of the data.
  RegionBody* body;
  void* data;
  pthread_t master;
};

/// The innermost region of this thread.
struct Membership {
  const void* team = nullptr;
  const void* code = nullptr;
};
[[gnu::tls_model("initial-exec")]] constinit thread_local Membership membership;

void take_part(void* team) {
  const Region region = *static_cast<Region*>(team);
  const Membership outer = std::exchange(membership, {team, reinterpret_cast<void*>(region.body)});
  if (ThreadScheduler* threads = simulated_threads()) {
    threads->begin_region(pthread_equal(region.master, pthread_self()) != 0);
  }
  region.body(region.data);
  if (ThreadScheduler* threads = simulated_threads()) threads->arrive(team);
  membership = outer;
}

/// The master's side of a region, which may lie in a callback of MPI's.
class RegionScope {
 public:
  RegionScope() {
    ThreadScheduler* threads = simulated_threads();
    if (threads == nullptr) return;
    levels_ = threads->release();
    threads->enter_runtime();
  }
  RegionScope(const RegionScope&) = delete;
  ~RegionScope() {
    ThreadScheduler* threads = simulated_threads();
    if (threads == nullptr) return;
    threads->depart(true);
    threads->retake(levels_);
  }

 private:
  CallLock::Levels levels_;
};

template <class Result, class... Rest>
Result run_region(OpenmpFunction& function, RegionBody* body, void* data, Rest... rest) {
  auto* real =
      function.as_seen_from<Result(RegionBody*, void*, Rest...)>(reinterpret_cast<void*>(body));
  // Only the call for reductions has a result.
  Region region{std::is_void_v<Result> ? nullptr : *static_cast<void**>(data), body, data,
                pthread_self()};
  const RegionScope scope;
  return real(take_part, &region, rest...);
}

class BarrierScope {
 public:
  BarrierScope() : threads_(membership.team != nullptr ? simulated_threads() : nullptr) {
    if (threads_ != nullptr) threads_->arrive(membership.team);
  }
  BarrierScope(const BarrierScope&) = delete;
  ~BarrierScope() {
    if (threads_ != nullptr) threads_->depart(false);
  }

 private:
  ThreadScheduler* threads_;
};

enum class Taking { nothing, under_way, spinning };
[[gnu::tls_model("initial-exec")]] constinit thread_local Taking taking = Taking::nothing;

/// Threads take work and locks in the order of simulated time.
struct TakingScope {
  TakingScope() {
    settle_if_due();
    taking = Taking::under_way;
  }
  TakingScope(const TakingScope&) = delete;
  ~TakingScope() {
    if (std::exchange(taking, Taking::nothing) == Taking::spinning)
      current_threads->leave_runtime();
  }
};
struct GivingScope {
  GivingScope() { settle_if_due(true); }
};

// The numbers are those of the OpenMP 5.0 specification's omp-tools.h.
constexpr int parallel_begin_event = 3;
constexpr int sync_region_event = 20;
constexpr int scope_begin = 1;

void on_parallel_begin() {
  if (ThreadScheduler* threads = simulated_threads()) threads->settle();
}

void on_sync_region(int /*kind*/, int endpoint) {
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr) return;
  return endpoint == scope_begin ? threads->enter_runtime() : threads->leave_runtime();
}

struct Tool {
  using Callback = void();
  using LookUp = Callback*(const char*);

  int (*initialize)(LookUp*) = [](LookUp* look_up) {
    auto* set = reinterpret_cast<int (*)(int, Callback*)>(look_up("ompt_set_callback"));
    set(parallel_begin_event, on_parallel_begin);
    set(sync_region_event, reinterpret_cast<Callback*>(on_sync_region));
    return 1;
  };
  Callback* finalize = [] {};
  std::uint64_t data = 0;
};

}  // namespace

void mpisim::note_yield(ThreadScheduler& threads) {
  if (taking != Taking::under_way) return;
  taking = Taking::spinning;
  threads.enter_runtime();
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define MPISIM_REGION(Result, name, parameters, ...)                \
  Result name parameters {                                          \
    static constinit OpenmpFunction real(#name);                    \
    return run_region<Result>(real, body, data, size, __VA_ARGS__); \
  }

#define MPISIM_CHUNKED_LOOP(schedule)                                                           \
  MPISIM_REGION(void, GOMP_parallel_loop_##schedule,                                            \
                (RegionBody * body, void* data, unsigned size, long first, long end, long step, \
                 long chunk, unsigned flags),                                                   \
                first, end, step, chunk, flags)                                                 \
  MPISIM_NEXT_CHUNK(schedule)

#define MPISIM_RUNTIME_LOOP(schedule)                                                           \
  MPISIM_REGION(void, GOMP_parallel_loop_##schedule,                                            \
                (RegionBody * body, void* data, unsigned size, long first, long end, long step, \
                 unsigned flags),                                                               \
                first, end, step, flags)                                                        \
  MPISIM_NEXT_CHUNK(schedule)

#define MPISIM_WRAP(Scope, Result, name, parameters, ...)                           \
  Result name parameters {                                                          \
    static constinit OpenmpFunction real(#name);                                    \
    const void* caller =                                                            \
        membership.code != nullptr ? membership.code : __builtin_return_address(0); \
    [[maybe_unused]] const Scope scope;                                             \
    return real.as_seen_from<Result parameters>(caller)(__VA_ARGS__);               \
  }

#define MPISIM_NEXT_CHUNK(schedule)                                                                \
  MPISIM_WRAP(TakingScope, bool, GOMP_loop_##schedule##_next, (void* first, void* end), first,     \
              end)                                                                                 \
  MPISIM_WRAP(TakingScope, bool, GOMP_loop_ull_##schedule##_next, (void* first, void* end), first, \
              end)

#define MPISIM_LOCK(take, give, parameters, ...)                \
  MPISIM_WRAP(TakingScope, void, take, parameters, __VA_ARGS__) \
  MPISIM_WRAP(GivingScope, void, give, parameters, __VA_ARGS__)

#define MPISIM_DISPATCH(name)                                                                \
  MPISIM_WRAP(TakingScope, int, name,                                                        \
              (void* place, int thread, void* is_last, void* first, void* last, void* step), \
              place, thread, is_last, first, last, step)
// NOLINTEND(bugprone-macro-parentheses)

#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the runtimes' names
extern "C" {

MPISIM_REGION(void, GOMP_parallel, (RegionBody * body, void* data, unsigned size, unsigned flags),
              flags)
MPISIM_REGION(unsigned, GOMP_parallel_reductions,
              (RegionBody * body, void* data, unsigned size, unsigned flags), flags)
MPISIM_REGION(void, GOMP_parallel_sections,
              (RegionBody * body, void* data, unsigned size, unsigned count, unsigned flags), count,
              flags)
MPISIM_CHUNKED_LOOP(static)
MPISIM_CHUNKED_LOOP(dynamic)
MPISIM_CHUNKED_LOOP(guided)
MPISIM_CHUNKED_LOOP(nonmonotonic_dynamic)
MPISIM_CHUNKED_LOOP(nonmonotonic_guided)
MPISIM_RUNTIME_LOOP(runtime)
MPISIM_RUNTIME_LOOP(nonmonotonic_runtime)
MPISIM_RUNTIME_LOOP(maybe_nonmonotonic_runtime)
MPISIM_WRAP(TakingScope, unsigned, GOMP_sections_next, ())

MPISIM_WRAP(BarrierScope, void, GOMP_barrier, ())
MPISIM_WRAP(BarrierScope, void, GOMP_loop_end, ())
MPISIM_WRAP(BarrierScope, void, GOMP_sections_end, ())
MPISIM_WRAP(BarrierScope, bool, GOMP_barrier_cancel, ())
MPISIM_WRAP(BarrierScope, bool, GOMP_loop_end_cancel, ())
MPISIM_WRAP(BarrierScope, bool, GOMP_sections_end_cancel, ())
MPISIM_WRAP(TakingScope, bool, GOMP_single_start, ())
MPISIM_WRAP(GivingScope, void, GOMP_single_copy_end, (void* data), data)

MPISIM_LOCK(GOMP_critical_start, GOMP_critical_end, ())
MPISIM_LOCK(GOMP_critical_name_start, GOMP_critical_name_end, (void* name), name)
MPISIM_LOCK(GOMP_ordered_start, GOMP_ordered_end, ())
MPISIM_LOCK(omp_set_lock, omp_unset_lock, (void* lock), lock)
MPISIM_LOCK(omp_set_lock_, omp_unset_lock_, (void* lock), lock)
MPISIM_LOCK(omp_set_nest_lock, omp_unset_nest_lock, (void* lock), lock)
MPISIM_LOCK(omp_set_nest_lock_, omp_unset_nest_lock_, (void* lock), lock)

MPISIM_LOCK(__kmpc_critical, __kmpc_end_critical, (void* place, int thread, void* name), place,
            thread, name)
MPISIM_LOCK(__kmpc_ordered, __kmpc_end_ordered, (void* place, int thread), place, thread)
MPISIM_DISPATCH(__kmpc_dispatch_next_4)
MPISIM_DISPATCH(__kmpc_dispatch_next_4u)
MPISIM_DISPATCH(__kmpc_dispatch_next_8)
MPISIM_DISPATCH(__kmpc_dispatch_next_8u)

/// A runtime takes one tool, and the program's own comes first.
void* ompt_start_tool(unsigned version, const char* runtime) {
  static Tool tool;
  auto* next = next_function<decltype(ompt_start_tool)>("ompt_start_tool");
  void* theirs = next != nullptr ? next(version, runtime) : nullptr;
  return theirs != nullptr || simulated_cores() == 0 ? theirs : &tool;
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
#pragma GCC visibility pop
