#pragma once

#include <functional>

#include "mpi_frontend/rank/rank.hpp"

// Attributes of communicators, datatypes and windows, in any language. They are kept by the
// object's handle, which the caller has checked, and whose kind a key must match.

namespace mpisim {

/// C stores pointers and Fortran integers. A language that reads the other's gets the integer's
/// address, or the pointer as an integer.
class AttributeValue {
 public:
  AttributeValue() = default;
  static AttributeValue of_pointer(void* pointer) {
    return {Form::pointer, reinterpret_cast<MPI_Aint>(pointer)};
  }
  static AttributeValue of_int(int value) { return {Form::integer, value}; }
  static AttributeValue of_aint(MPI_Aint value) { return {Form::address, value}; }

  /// For an integer, the result points into this object.
  void* for_c() {
    if (form_ == Form::pointer) return reinterpret_cast<void*>(wide_);
    return form_ == Form::integer ? static_cast<void*>(&narrow_) : &wide_;
  }
  MPI_Aint for_fortran() const { return wide_; }

 private:
  enum class Form : std::uint8_t { pointer, integer, address };
  AttributeValue(Form form, MPI_Aint value)
      : form_(form), narrow_(static_cast<int>(value)), wide_(value) {}

  Form form_ = Form::pointer;
  int narrow_ = 0;
  MPI_Aint wide_ = 0;
};

/// The program's functions, with their extra state bound. Each gives an MPI error code. An empty
/// `copy` copies nothing, and an empty `erase` does nothing.
struct AttributeCallbacks {
  std::function<int(int object, int keyval, AttributeValue& value, AttributeValue& copy,
                    bool& is_copied)>
      copy;
  std::function<int(int object, int keyval, AttributeValue& value)> erase;
};

/// For the C functions of all three kinds of object, whose handles are all ints.
AttributeCallbacks c_attribute_callbacks(MPI_Copy_function* copy, MPI_Delete_function* erase,
                                         void* extra_state);

int create_keyval(Rank& rank, HandleKind object_kind, AttributeCallbacks callbacks);
void free_keyval(Rank& rank, HandleKind object_kind, int& keyval);

void set_attribute(Rank& rank, int object, int keyval, AttributeValue value);
/// Null if the object has none. The result lasts until the attribute is deleted.
AttributeValue* find_attribute(Rank& rank, int object, int keyval);
/// The C form of `find_attribute`: `value` is where to store a pointer.
void get_attribute(Rank& rank, int object, int keyval, void* value, int& flag);
void delete_attribute(Rank& rank, int object, int keyval);

/// Gives a predefined key, such as MPI_WIN_BASE, its value. The program can only read it.
void set_predefined_attribute(Rank& rank, int object, int keyval, AttributeValue value);

/// For MPI_Comm_dup and MPI_Type_dup. If a callback fails, `to` is left without attributes.
void copy_attributes(Rank& rank, int from, int to);

/// Deletes the attributes, newest first, and the name. Call it while the handle is still valid,
/// just before freeing it. It throws if a callback fails, and the object then lives on.
void strip_object(Rank& rank, int object);

}  // namespace mpisim
