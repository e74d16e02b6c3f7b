// Making and freeing windows, and what is attached to them.

#include <array>

#include "calls/one_sided.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/communicators/agreement.hpp"
#include "mpi_frontend/errors/error_handlers.hpp"
#include "mpi_frontend/one_sided/epochs.hpp"
#include "mpi_frontend/one_sided/window_handles.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/rank/names.hpp"

namespace mpisim {
namespace {

Ref<Window> make_window(MPI_Aint size, int disp_unit) {
  if (size < 0) reject_value(MPI_ERR_SIZE, "size", size, "must not be negative");
  if (disp_unit < 1) reject_value(MPI_ERR_DISP, "disp_unit", disp_unit, "must be positive");
  auto window = make_ref<Window>();
  window->shape = {size, disp_unit};
  return window;
}

/// Collective.
bool all_have_shape(Rank& rank, Communicator& comm, const WindowShape& own) {
  std::array<std::int64_t, 4> highest{own.size, -own.size, own.unit, -own.unit};
  allreduce(rank, comm, highest.data(), highest.size(), MPI_INT64_T, MPI_MAX);
  return highest[0] == -highest[1] && highest[2] == -highest[3];
}

/// Collective.
MPI_Win open_window(Rank& rank, Communicator& comm, const Ref<Window>& window) {
  window->comm = private_copy_of(rank, comm);
  add_window(rank, window);
  // No rank gets past this before all can take packets.
  window->is_uniform = all_have_shape(rank, *window->comm, window->shape);

  const MPI_Win handle = window->handle;
  const auto [size, unit] = window->shape;
  set_predefined_attribute(rank, handle, MPI_WIN_BASE, AttributeValue::of_pointer(window->base));
  set_predefined_attribute(rank, handle, MPI_WIN_SIZE, AttributeValue::of_aint(size));
  set_predefined_attribute(rank, handle, MPI_WIN_DISP_UNIT,
                           AttributeValue::of_int(static_cast<int>(unit)));
  return handle;
}

}  // namespace

void calls::win_create(Rank& rank, void* base, MPI_Aint size, int disp_unit, Info*,
                       Communicator& comm, MPI_Win& win) {
  const Ref<Window> window = make_window(size, disp_unit);
  if (base == nullptr && size > 0) {
    throw MpiError{MPI_ERR_BASE, "base is a null pointer, but size is not 0"};
  }
  window->base = base;
  win = open_window(rank, comm, window);
}

void calls::win_allocate(Rank& rank, MPI_Aint size, int disp_unit, Info*, Communicator& comm,
                         void* baseptr, MPI_Win& win) {
  const Ref<Window> window = make_window(size, disp_unit);
  window->own_memory = std::make_unique_for_overwrite<std::byte[]>(size);
  window->base = window->own_memory.get();
  win = open_window(rank, comm, window);
  *static_cast<void**>(baseptr) = window->base;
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

void calls::win_get_group(Rank& rank, Window& win, MPI_Group& group) {
  group = add_group(rank, win.comm->group);
}

void calls::win_create_keyval(Rank& rank, MPI_Win_copy_attr_function* win_copy_attr_fn,
                              MPI_Win_delete_attr_function* win_delete_attr_fn, int& win_keyval,
                              void* extra_state) {
  win_keyval =
      create_keyval(rank, HandleKind::window,
                    c_attribute_callbacks(win_copy_attr_fn, win_delete_attr_fn, extra_state));
}

void calls::win_free_keyval(Rank& rank, int& win_keyval) {
  free_keyval(rank, HandleKind::window, win_keyval);
}

void calls::win_set_attr(Rank& rank, Window& win, int win_keyval, void* attribute_val) {
  set_attribute(rank, win.handle, win_keyval, AttributeValue::of_pointer(attribute_val));
}

void calls::win_get_attr(Rank& rank, Window& win, int win_keyval, void* attribute_val, int& flag) {
  get_attribute(rank, win.handle, win_keyval, attribute_val, flag);
}

void calls::win_delete_attr(Rank& rank, Window& win, int win_keyval) {
  delete_attribute(rank, win.handle, win_keyval);
}

void calls::win_set_name(Rank& rank, Window& win, std::string_view win_name) {
  set_object_name(rank, win.handle, win_name);
}

void calls::win_get_name(Rank& rank, Window& win, char* win_name, int& resultlen) {
  resultlen = store_string(object_name(rank, win.handle), win_name, MPI_MAX_OBJECT_NAME);
}

void calls::win_create_errhandler(Rank& rank, MPI_Win_errhandler_function* win_errhandler_fn,
                                  MPI_Errhandler& errhandler) {
  errhandler = create_error_handler(
      rank, HandleKind::window, [=](MPI_Win win, int& code) { win_errhandler_fn(&win, &code); });
}

void calls::win_set_errhandler(Rank& rank, Window& win, MPI_Errhandler errhandler) {
  set_error_handler(rank, win, HandleKind::window, errhandler);
}

void calls::win_get_errhandler(Rank& rank, Window& win, MPI_Errhandler& errhandler) {
  errhandler = get_error_handler(rank, win);
}

void calls::win_call_errhandler(Rank& rank, Window& win, int errorcode) {
  call_error_handler(rank, win, errorcode);
}

}  // namespace mpisim
