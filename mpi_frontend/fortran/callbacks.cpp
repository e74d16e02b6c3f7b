#include "mpi_frontend/fortran/callbacks.hpp"

#include <forward_list>

#include "mpi_frontend/attributes/attributes.hpp"
#include "mpi_frontend/binding/c_call.hpp"
#include "mpi_frontend/errors/error_handlers.hpp"
#include "mpi_frontend/fortran/local_call.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

namespace mpisim::fortran {

[[gnu::visibility("default")]] void no_conversion() asm("mpi_conversion_fn_null_");
[[gnu::visibility("default")]] void no_f08_conversion() asm(
    "__mpi_f08_callbacks_MOD_mpi_conversion_fn_null");

namespace {

/// Gives what the procedure leaves in its last argument, IERROR.
template <class... Pointees>
int call_procedure(Procedure* procedure, Pointees*... arguments) {
  int error = MPI_SUCCESS;
  reinterpret_cast<void (*)(Pointees * ..., int*)>(procedure)(arguments..., &error);
  return error;
}

AttributeValue integer_value(MPI_Fint value) { return AttributeValue::of_int(value); }
AttributeValue integer_value(MPI_Aint value) { return AttributeValue::of_aint(value); }

template <class Integer>
int create_key(const char* name, HandleKind object_kind, Procedure* copy, Procedure* erase,
               int* keyval, Integer extra_state) {
  AttributeCallbacks callbacks;
  callbacks.copy = [=](int object, int key, AttributeValue& value, AttributeValue& copied,
                       bool& is_copied) mutable {
    auto original = static_cast<Integer>(value.for_fortran());
    Integer result = 0;
    int flag = 0;
    const int code = call_procedure(copy, &object, &key, &extra_state, &original, &result, &flag);
    // A pointer from C stays one if it is merely duplicated.
    copied = result == value.for_fortran() ? value : integer_value(result);
    is_copied = flag != 0;
    return code;
  };
  callbacks.erase = [=](int object, int key, AttributeValue& value) mutable {
    auto integer = static_cast<Integer>(value.for_fortran());
    return call_procedure(erase, &object, &key, &integer, &extra_state);
  };
  return as_local_call(name, MPI_COMM_WORLD,
                       [&](Rank& rank) { *keyval = create_keyval(rank, object_kind, callbacks); });
}

struct RequestProcedures {
  Procedure* query;
  Procedure* free;
  Procedure* cancel;
  MPI_Aint* extra_state;
};

struct RepresentationProcedures {
  Procedure* read;
  Procedure* write;
  Procedure* extent;
  MPI_Aint extra_state;
};

struct KeptRepresentations : RankPart {
  std::forward_list<RepresentationProcedures> all;
};

}  // namespace

int comm_create_keyval(Procedure* copy, Procedure* erase, int* keyval, MPI_Fint extra_state) {
  return create_key("MPI_Keyval_create", HandleKind::communicator, copy, erase, keyval,
                    extra_state);
}

int comm_create_keyval(Procedure* copy, Procedure* erase, int* keyval, MPI_Aint extra_state) {
  return create_key("MPI_Comm_create_keyval", HandleKind::communicator, copy, erase, keyval,
                    extra_state);
}

int type_create_keyval(Procedure* copy, Procedure* erase, int* keyval, MPI_Aint extra_state) {
  return create_key("MPI_Type_create_keyval", HandleKind::datatype, copy, erase, keyval,
                    extra_state);
}

int win_create_keyval(Procedure* copy, Procedure* erase, int* keyval, MPI_Aint extra_state) {
  return create_key("MPI_Win_create_keyval", HandleKind::window, copy, erase, keyval, extra_state);
}

int file_create_errhandler(Procedure* handler, MPI_Errhandler* errhandler) {
  const auto relay = [handler](int file, int& code) {
    reinterpret_cast<void (*)(int*, int*)>(handler)(&file, &code);
  };
  return as_local_call("MPI_File_create_errhandler", MPI_COMM_WORLD, [&](Rank& rank) {
    *errhandler = create_error_handler(rank, HandleKind::file, relay);
  });
}

void* grequest_start_state(Procedure* query, Procedure* free, Procedure* cancel,
                           MPI_Aint* extra_state) {
  return new RequestProcedures{query, free, cancel, extra_state};
}

int relay_query(void* state, MPI_Status* status) {
  const auto& request = *static_cast<RequestProcedures*>(state);
  return call_procedure(request.query, request.extra_state, status);
}

int relay_free(void* state) {
  const std::unique_ptr<RequestProcedures> request(static_cast<RequestProcedures*>(state));
  return call_procedure(request->free, request->extra_state);
}

int relay_cancel(void* state, int is_complete) {
  const auto& request = *static_cast<RequestProcedures*>(state);
  return call_procedure(request.cancel, request.extra_state, &is_complete);
}

void* register_datarep_state(Procedure* read, Procedure* write, Procedure* extent,
                             const MPI_Aint* extra_state) {
  const LockedRank rank(calling_rank());
  auto& kept = rank->part<KeptRepresentations>().all;
  return &kept.emplace_front(RepresentationProcedures{read, write, extent, *extra_state});
}

int relay_read(void* user, MPI_Datatype type, int count, void* file, MPI_Offset position,
               void* state) {
  auto& kept = *static_cast<RepresentationProcedures*>(state);
  return call_procedure(kept.read, user, &type, &count, file, &position, &kept.extra_state);
}

int relay_write(void* user, MPI_Datatype type, int count, void* file, MPI_Offset position,
                void* state) {
  auto& kept = *static_cast<RepresentationProcedures*>(state);
  return call_procedure(kept.write, user, &type, &count, file, &position, &kept.extra_state);
}

int relay_extent(MPI_Datatype type, MPI_Aint* extent, void* state) {
  auto& kept = *static_cast<RepresentationProcedures*>(state);
  return call_procedure(kept.extent, &type, extent, &kept.extra_state);
}

bool is_no_conversion(Procedure* conversion) {
  return conversion == no_conversion || conversion == no_f08_conversion;
}

}  // namespace mpisim::fortran
