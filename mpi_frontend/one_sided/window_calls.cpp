// Making and freeing the four flavors of window.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "calls/one_sided.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/communicators/agreement.hpp"
#include "mpi_frontend/one_sided/epochs.hpp"
#include "mpi_frontend/one_sided/hints.hpp"
#include "mpi_frontend/one_sided/window_handles.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

void check_window_size(MPI_Aint size) {
  if (size < 0) reject_value(MPI_ERR_SIZE, "size", size, "must not be negative");
}

void check_flavor(const Window& window, int flavor, const char* maker) {
  if (window.flavor == flavor) return;
  throw MpiError{MPI_ERR_RMA_FLAVOR, fmt::format("win was not made by {}", maker)};
}

Ref<Window> make_window(int flavor, MPI_Aint size, int disp_unit, const Info* info) {
  check_window_size(size);
  if (disp_unit < 1) reject_value(MPI_ERR_DISP, "disp_unit", disp_unit, "must be positive");
  auto window = make_ref<Window>();
  window->flavor = flavor;
  window->memory = {.size = size, .unit = disp_unit};
  take_hints(*window, info);
  return window;
}

/// Collective.
bool all_have_shape(Rank& rank, Communicator& comm, const WindowMemory& own) {
  std::array<std::int64_t, 4> highest{own.size, -own.size, own.unit, -own.unit};
  allreduce(rank, comm, highest.data(), highest.size(), MPI_INT64_T, MPI_MAX);
  return highest[0] == -highest[1] && highest[2] == -highest[3];
}

/// Collective.
MPI_Win open_window(Rank& rank, Communicator& comm, const Ref<Window>& window) {
  window->comm = private_copy_of(rank, comm);
  add_window(rank, window);
  // No rank gets past this before all can take packets.
  window->is_uniform = all_have_shape(rank, *window->comm, window->memory) && !window->is_dynamic();

  const auto describe = [&](int keyval, AttributeValue value) {
    set_predefined_attribute(rank, window->handle, keyval, value);
  };
  describe(MPI_WIN_BASE, AttributeValue::of_pointer(window->memory.base));
  describe(MPI_WIN_SIZE, AttributeValue::of_aint(window->memory.size));
  describe(MPI_WIN_DISP_UNIT, AttributeValue::of_int(static_cast<int>(window->memory.unit)));
  describe(MPI_WIN_CREATE_FLAVOR, AttributeValue::of_int(window->flavor));
  describe(MPI_WIN_MODEL, AttributeValue::of_int(MPI_WIN_UNIFIED));
  return window->handle;
}

}  // namespace

void calls::win_create(Rank& rank, void* base, MPI_Aint size, int disp_unit, Info* info,
                       Communicator& comm, MPI_Win& win) {
  const Ref<Window> window = make_window(MPI_WIN_FLAVOR_CREATE, size, disp_unit, info);
  if (base == nullptr && size > 0) {
    throw MpiError{MPI_ERR_BASE, "base is a null pointer, but size is not 0"};
  }
  window->memory.base = base;
  win = open_window(rank, comm, window);
}

void calls::win_allocate(Rank& rank, MPI_Aint size, int disp_unit, Info* info, Communicator& comm,
                         void* baseptr, MPI_Win& win) {
  const Ref<Window> window = make_window(MPI_WIN_FLAVOR_ALLOCATE, size, disp_unit, info);
  window->allocation = std::make_unique_for_overwrite<std::byte[]>(size);
  window->memory.base = window->allocation.get();
  win = open_window(rank, comm, window);
  *static_cast<void**>(baseptr) = window->memory.base;
}

void calls::win_allocate_shared(Rank& rank, MPI_Aint size, int disp_unit, Info* info,
                                Communicator& comm, void* baseptr, MPI_Win& win) {
  const Ref<Window> window = make_window(MPI_WIN_FLAVOR_SHARED, size, disp_unit, info);
  window->segment =
      std::make_unique<SharedSegment>(rank, comm, window->memory, allows_gaps(*window));
  window->memory = window->segment->parts()[comm.rank];
  win = open_window(rank, comm, window);
  *static_cast<void**>(baseptr) = window->memory.base;
}

void calls::win_shared_query(Rank&, Window& win, int rank, MPI_Aint& size, int& disp_unit,
                             void* baseptr) {
  check_flavor(win, MPI_WIN_FLAVOR_SHARED, "MPI_Win_allocate_shared");
  check_destination(*win.comm, rank, "rank");
  const std::vector<WindowMemory>& parts = win.segment->parts();
  const auto part = rank != MPI_PROC_NULL
                        ? parts.begin() + rank
                        : std::find_if(parts.begin(), parts.end() - 1,
                                       [](const WindowMemory& each) { return each.size > 0; });
  size = part->size;
  disp_unit = static_cast<int>(part->unit);
  *static_cast<void**>(baseptr) = part->base;
}

void calls::win_create_dynamic(Rank& rank, Info* info, Communicator& comm, MPI_Win& win) {
  win = open_window(rank, comm, make_window(MPI_WIN_FLAVOR_DYNAMIC, 0, 1, info));
}

void calls::win_attach(Rank&, Window& win, void* base, MPI_Aint size) {
  check_flavor(win, MPI_WIN_FLAVOR_DYNAMIC, "MPI_Win_create_dynamic");
  check_window_size(size);
  const auto begin = reinterpret_cast<MPI_Aint>(base);
  MPI_Aint end = 0;
  if ((base == nullptr && size > 0) || __builtin_add_overflow(begin, size, &end)) {
    throw MpiError{MPI_ERR_RMA_ATTACH,
                   fmt::format("there are no {} bytes at base, which is {}", size, base)};
  }
  win.attached.attach(begin, end);
}

void calls::win_detach(Rank&, Window& win, const void* base) {
  check_flavor(win, MPI_WIN_FLAVOR_DYNAMIC, "MPI_Win_create_dynamic");
  if (win.attached.detach(reinterpret_cast<MPI_Aint>(base))) return;
  throw MpiError{MPI_ERR_RMA_ATTACH, "base is not the start of memory that is attached to win"};
}

void calls::win_free(Rank& rank, MPI_Win& win) {
  const MPI_Win handle = win;
  check_no_access_epoch(find_win(rank, handle, "win"));
  check_no_exposure_epoch(find_win(rank, handle, "win"));
  strip_object(rank, handle);
  Window& window = find_win(rank, handle, "win");  // A delete function may have freed it.
  // Others may still lock this rank's part.
  mpisim::barrier(rank, *window.comm);
  remove_window(rank, window);
  win = MPI_WIN_NULL;
}

}  // namespace mpisim
