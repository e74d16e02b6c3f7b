// MPI_T. There are no variables, categories or enumerations, so every index, name and handle is
// invalid, and only sessions can be made.

#include <algorithm>
#include <list>
#include <mutex>

#include "calls/tools.hpp"
#include "mpi_frontend/rank/rank.hpp"
#include "mpi_frontend/world/call_lock.hpp"

namespace mpisim {
namespace {

/// Its thread level is independent of MPI's, so it has a lock of its own.
class ToolInterface : public RankPart {
 public:
  void initialize() {
    const std::lock_guard lock(mutex_);
    ++users_;
  }

  int release() {
    const std::lock_guard lock(mutex_);
    if (users_ == 0) return MPI_T_ERR_NOT_INITIALIZED;
    if (--users_ == 0) sessions_.clear();
    return MPI_SUCCESS;
  }

  bool is_initialized() {
    const std::lock_guard lock(mutex_);
    return users_ > 0;
  }

  MPI_T_pvar_session open_session() {
    const std::lock_guard lock(mutex_);
    return sessions_.emplace_back(reinterpret_cast<MPI_T_pvar_session>(++sessions_made_));
  }

  bool has_session(MPI_T_pvar_session session) {
    const std::lock_guard lock(mutex_);
    return std::ranges::find(sessions_, session) != sessions_.end();
  }

  void close_session(MPI_T_pvar_session session) {
    const std::lock_guard lock(mutex_);
    sessions_.remove(session);
  }

 private:
  std::mutex mutex_;
  int users_ = 0;
  std::uintptr_t sessions_made_ = 0;  ///< A session's handle is its number, never used again.
  std::list<MPI_T_pvar_session> sessions_;
};

/// The bindings take no lock for these calls, and another thread may be adding a part.
ToolInterface& tools_of(Rank& rank) {
  HeldCallLock held;
  held.take(rank.call_lock, /*communicates=*/false);
  return rank.part<ToolInterface>();
}

int once_initialized(Rank& rank, int code) {
  return tools_of(rank).is_initialized() ? code : MPI_T_ERR_NOT_INITIALIZED;
}

int in_session(Rank& rank, MPI_T_pvar_session session, int code) {
  const bool is_open = tools_of(rank).has_session(session);
  return once_initialized(rank, is_open ? code : MPI_T_ERR_INVALID_SESSION);
}

int give_zero(Rank& rank, int* number) {
  const int code = once_initialized(rank, number != nullptr ? MPI_SUCCESS : MPI_T_ERR_INVALID);
  if (number != nullptr && code == MPI_SUCCESS) *number = 0;
  return code;
}

/// Acting on all of a session's variables succeeds, although it has none.
int act_on_variables(Rank& rank, MPI_T_pvar_session session, MPI_T_pvar_handle handle) {
  return in_session(rank, session,
                    handle == MPI_T_PVAR_ALL_HANDLES ? MPI_SUCCESS : MPI_T_ERR_INVALID_HANDLE);
}

}  // namespace

int calls::t_init_thread(Rank& rank, int required, int* provided) {
  if (provided == nullptr) return MPI_T_ERR_INVALID;
  tools_of(rank).initialize();
  *provided = std::clamp(required, MPI_THREAD_SINGLE, MPI_THREAD_MULTIPLE);
  return MPI_SUCCESS;
}

int calls::t_finalize(Rank& rank) { return tools_of(rank).release(); }

int calls::t_enum_get_info(Rank& rank, MPI_T_enum, int*, char*, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_enum_get_item(Rank& rank, MPI_T_enum, int, int*, char*, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_cvar_get_num(Rank& rank, int* num_cvar) { return give_zero(rank, num_cvar); }

int calls::t_cvar_get_info(Rank& rank, int, char*, int*, int*, MPI_Datatype*, MPI_T_enum*, char*,
                           int*, int*, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_INDEX);
}

int calls::t_cvar_get_index(Rank& rank, const char*, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_NAME);
}

int calls::t_cvar_handle_alloc(Rank& rank, int, void*, MPI_T_cvar_handle*, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_INDEX);
}

int calls::t_cvar_handle_free(Rank& rank, MPI_T_cvar_handle*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_cvar_read(Rank& rank, MPI_T_cvar_handle, void*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_cvar_write(Rank& rank, MPI_T_cvar_handle, const void*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_pvar_get_num(Rank& rank, int* num_pvar) { return give_zero(rank, num_pvar); }

int calls::t_pvar_get_info(Rank& rank, int, char*, int*, int*, int*, MPI_Datatype*, MPI_T_enum*,
                           char*, int*, int*, int*, int*, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_INDEX);
}

int calls::t_pvar_get_index(Rank& rank, const char*, int, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_NAME);
}

int calls::t_pvar_session_create(Rank& rank, MPI_T_pvar_session* session) {
  if (session == nullptr) return once_initialized(rank, MPI_T_ERR_INVALID);
  const int code = once_initialized(rank, MPI_SUCCESS);
  if (code == MPI_SUCCESS) *session = tools_of(rank).open_session();
  return code;
}

int calls::t_pvar_session_free(Rank& rank, MPI_T_pvar_session* session) {
  if (session == nullptr) return once_initialized(rank, MPI_T_ERR_INVALID);
  const int code = in_session(rank, *session, MPI_SUCCESS);
  if (code == MPI_SUCCESS) {
    tools_of(rank).close_session(std::exchange(*session, MPI_T_PVAR_SESSION_NULL));
  }
  return code;
}

int calls::t_pvar_handle_alloc(Rank& rank, MPI_T_pvar_session session, int, void*,
                               MPI_T_pvar_handle*, int*) {
  return in_session(rank, session, MPI_T_ERR_INVALID_INDEX);
}

int calls::t_pvar_handle_free(Rank& rank, MPI_T_pvar_session session, MPI_T_pvar_handle*) {
  return in_session(rank, session, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_pvar_start(Rank& rank, MPI_T_pvar_session session, MPI_T_pvar_handle handle) {
  return act_on_variables(rank, session, handle);
}

int calls::t_pvar_stop(Rank& rank, MPI_T_pvar_session session, MPI_T_pvar_handle handle) {
  return act_on_variables(rank, session, handle);
}

int calls::t_pvar_reset(Rank& rank, MPI_T_pvar_session session, MPI_T_pvar_handle handle) {
  return act_on_variables(rank, session, handle);
}

int calls::t_pvar_read(Rank& rank, MPI_T_pvar_session session, MPI_T_pvar_handle, void*) {
  return in_session(rank, session, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_pvar_readreset(Rank& rank, MPI_T_pvar_session session, MPI_T_pvar_handle, void*) {
  return in_session(rank, session, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_pvar_write(Rank& rank, MPI_T_pvar_session session, MPI_T_pvar_handle, const void*) {
  return in_session(rank, session, MPI_T_ERR_INVALID_HANDLE);
}

int calls::t_category_get_num(Rank& rank, int* num_cat) { return give_zero(rank, num_cat); }

int calls::t_category_get_info(Rank& rank, int, char*, int*, char*, int*, int*, int*, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_INDEX);
}

int calls::t_category_get_index(Rank& rank, const char*, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_NAME);
}

int calls::t_category_get_cvars(Rank& rank, int, int, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_INDEX);
}

int calls::t_category_get_pvars(Rank& rank, int, int, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_INDEX);
}

int calls::t_category_get_categories(Rank& rank, int, int, int*) {
  return once_initialized(rank, MPI_T_ERR_INVALID_INDEX);
}

int calls::t_category_changed(Rank& rank, int* stamp) { return give_zero(rank, stamp); }

}  // namespace mpisim
