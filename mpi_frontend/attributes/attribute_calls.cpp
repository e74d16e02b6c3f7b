#include "calls/attributes.hpp"
#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/rank/names.hpp"
#include "mpi_frontend/rank/observation.hpp"

namespace mpisim {
namespace {

MPI_Datatype checked_type_handle(Rank& rank, MPI_Datatype datatype) {
  find_datatype(rank, datatype, "datatype");
  return datatype;
}

}  // namespace

void calls::comm_create_keyval(Rank& rank, MPI_Comm_copy_attr_function* comm_copy_attr_fn,
                               MPI_Comm_delete_attr_function* comm_delete_attr_fn, int& comm_keyval,
                               void* extra_state) {
  comm_keyval =
      create_keyval(rank, HandleKind::communicator,
                    c_attribute_callbacks(comm_copy_attr_fn, comm_delete_attr_fn, extra_state));
}

void calls::comm_free_keyval(Rank& rank, int& comm_keyval) {
  free_keyval(rank, HandleKind::communicator, comm_keyval);
}

void calls::comm_set_attr(Rank& rank, Communicator& comm, int comm_keyval, void* attribute_val) {
  set_attribute(rank, comm.handle, comm_keyval, AttributeValue::of_pointer(attribute_val));
}

void calls::comm_get_attr(Rank& rank, Communicator& comm, int comm_keyval, void* attribute_val,
                          int& flag) {
  get_attribute(rank, comm.handle, comm_keyval, attribute_val, flag);
}

void calls::comm_delete_attr(Rank& rank, Communicator& comm, int comm_keyval) {
  delete_attribute(rank, comm.handle, comm_keyval);
}

void calls::type_create_keyval(Rank& rank, MPI_Type_copy_attr_function* type_copy_attr_fn,
                               MPI_Type_delete_attr_function* type_delete_attr_fn, int& type_keyval,
                               void* extra_state) {
  type_keyval =
      create_keyval(rank, HandleKind::datatype,
                    c_attribute_callbacks(type_copy_attr_fn, type_delete_attr_fn, extra_state));
}

void calls::type_free_keyval(Rank& rank, int& type_keyval) {
  free_keyval(rank, HandleKind::datatype, type_keyval);
}

void calls::type_set_attr(Rank& rank, MPI_Datatype datatype, int type_keyval, void* attribute_val) {
  set_attribute(rank, checked_type_handle(rank, datatype), type_keyval,
                AttributeValue::of_pointer(attribute_val));
}

void calls::type_get_attr(Rank& rank, MPI_Datatype datatype, int type_keyval, void* attribute_val,
                          int& flag) {
  get_attribute(rank, checked_type_handle(rank, datatype), type_keyval, attribute_val, flag);
}

void calls::type_delete_attr(Rank& rank, MPI_Datatype datatype, int type_keyval) {
  delete_attribute(rank, checked_type_handle(rank, datatype), type_keyval);
}

void calls::comm_set_name(Rank& rank, Communicator& comm, std::string_view comm_name) {
  set_object_name(rank, comm.handle, comm_name);
  observe_communicator_name(rank, comm, object_name(rank, comm.handle));
}

void calls::comm_get_name(Rank& rank, Communicator& comm, char* comm_name, int& resultlen) {
  resultlen = store_string(object_name(rank, comm.handle), comm_name, MPI_MAX_OBJECT_NAME);
}

void calls::type_set_name(Rank& rank, MPI_Datatype datatype, std::string_view type_name) {
  set_object_name(rank, checked_type_handle(rank, datatype), type_name);
}

void calls::type_get_name(Rank& rank, MPI_Datatype datatype, char* type_name, int& resultlen) {
  resultlen = store_string(object_name(rank, checked_type_handle(rank, datatype)), type_name,
                           MPI_MAX_OBJECT_NAME);
}

}  // namespace mpisim
