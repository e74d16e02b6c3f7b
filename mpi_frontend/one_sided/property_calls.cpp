// What is attached to a window: its group, attributes, name and error handler.

#include "calls/one_sided.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/errors/error_handlers.hpp"
#include "mpi_frontend/one_sided/window.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/rank/names.hpp"

namespace mpisim {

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
