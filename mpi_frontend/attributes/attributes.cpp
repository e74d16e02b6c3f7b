#include "mpi_frontend/attributes/attributes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <optional>
#include <unordered_map>
#include <vector>

#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/rank/error_codes.hpp"
#include "mpi_frontend/rank/names.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

namespace mpisim {
namespace {

struct Key {
  HandleKind object_kind{};
  AttributeCallbacks callbacks;
  int uses = 1;  ///< Its attributes, and the program's handle until that is freed.
  bool is_freed = false;
};

struct Attribute {
  int keyval;
  AttributeValue value;
  bool is_being_deleted = false;  ///< Nothing can remove it meanwhile.
};

const char* keyval_argument(HandleKind object_kind) {
  if (object_kind == HandleKind::communicator) return "comm_keyval";
  return object_kind == HandleKind::datatype ? "type_keyval" : "win_keyval";
}

bool is_predefined_key(int keyval) {
  return keyval > MPI_KEYVAL_INVALID && kind_of_handle(keyval) == HandleKind::keyval;
}

/// Callbacks may change any other attribute, so nothing here holds an iterator across one.
class AttributeStore : public RankPart {
 public:
  HandleTable<std::shared_ptr<Key>, HandleKind::keyval> keys;

  Key& checked_key(HandleKind object_kind, int keyval) {
    const char* argument = keyval_argument(object_kind);
    if (is_predefined_key(keyval)) {
      throw MpiError{MPI_ERR_KEYVAL,
                     fmt::format("{} is predefined, and can only be read", argument)};
    }
    Key& key = *keys.get(keyval, argument);
    if (key.object_kind == object_kind) return key;
    throw MpiError{MPI_ERR_KEYVAL, fmt::format("{} was made for another kind of object", argument)};
  }

  void release_key(int keyval) {
    const std::shared_ptr<Key>* key = keys.find(keyval);
    if (key != nullptr && --(*key)->uses == 0) keys.remove(keyval);
  }

  AttributeValue* find(int object, int keyval) {
    Attribute* attribute = find_entry(object, keyval);
    return attribute != nullptr ? &attribute->value : nullptr;
  }

  /// From the oldest on.
  std::vector<int> keyvals_of(int object) const {
    std::vector<int> keyvals;
    if (const auto list = by_object_.find(object); list != by_object_.end()) {
      for (const Attribute& attribute : list->second) keyvals.push_back(attribute.keyval);
    }
    return keyvals;
  }

  void put(int object, int keyval, AttributeValue value) {
    if (AttributeValue* old = find(object, keyval)) {
      *old = value;
      return;
    }
    if (const std::shared_ptr<Key>* key = keys.find(keyval)) ++(*key)->uses;
    by_object_[object].push_back({keyval, value});
  }

  /// Gives the callback's error code.
  int announce_deletion(int object, int keyval) {
    Attribute* attribute = find_entry(object, keyval);
    if (attribute == nullptr || is_predefined_key(keyval)) return MPI_SUCCESS;
    const std::shared_ptr<Key> key = *keys.find(keyval);
    if (!key->callbacks.erase) return MPI_SUCCESS;
    if (std::exchange(attribute->is_being_deleted, true)) {
      throw MpiError{
          MPI_ERR_OTHER,
          "a delete function must not free its own object, nor delete or set its own attribute"};
    }
    try {
      const int code = call_program(key->callbacks.erase, object, keyval, attribute->value);
      attribute->is_being_deleted = false;
      return code;
    } catch (...) {
      attribute->is_being_deleted = false;
      throw;
    }
  }

  void remove(int object, int keyval) {
    if (find(object, keyval) == nullptr) return;
    std::list<Attribute>& list = by_object_[object];
    list.remove_if([&](const Attribute& attribute) { return attribute.keyval == keyval; });
    if (list.empty()) by_object_.erase(object);
    release_key(keyval);
  }

  void erase(int object, int keyval) {
    check_callback(announce_deletion(object, keyval), "the attribute's delete function");
    remove(object, keyval);
  }

  /// Gives the callback's error code.
  int copy(int from, int to, int keyval) {
    AttributeValue* value = find(from, keyval);
    if (value == nullptr || is_predefined_key(keyval)) return MPI_SUCCESS;
    const std::shared_ptr<Key> key = *keys.find(keyval);
    if (!key->callbacks.copy) return MPI_SUCCESS;
    AttributeValue copied;
    bool is_copied = false;
    const int code = call_program(key->callbacks.copy, from, keyval, *value, copied, is_copied);
    if (code == MPI_SUCCESS && is_copied) put(to, keyval, copied);
    return code;
  }

 private:
  Attribute* find_entry(int object, int keyval) {
    const auto list = by_object_.find(object);
    if (list == by_object_.end()) return nullptr;
    const auto found = std::ranges::find(list->second, keyval, &Attribute::keyval);
    return found != list->second.end() ? &*found : nullptr;
  }

  std::unordered_map<int, std::list<Attribute>> by_object_;
};

std::optional<int> environment_attribute(Rank& rank, int keyval) {
  switch (keyval) {
    case MPI_TAG_UB:
      return largest_tag;
    case MPI_HOST:
      return MPI_PROC_NULL;
    case MPI_IO:
      return MPI_ANY_SOURCE;
    case MPI_WTIME_IS_GLOBAL:
      return rank.job().identity().has_global_clock ? 1 : 0;
    case MPI_UNIVERSE_SIZE:
      return rank.job().identity().universe_size;
    case MPI_APPNUM:
      return rank.job().identity().program_number;
    case MPI_LASTUSEDCODE:
      return last_used_error_code(rank);
    default:
      return {};
  }
}

}  // namespace

AttributeCallbacks c_attribute_callbacks(MPI_Copy_function* copy, MPI_Delete_function* erase,
                                         void* extra_state) {
  AttributeCallbacks callbacks;
  if (copy != nullptr) {
    callbacks.copy = [=](int object, int keyval, AttributeValue& value, AttributeValue& copied,
                         bool& is_copied) {
      void* result = nullptr;
      int flag = 0;
      const int code = copy(object, keyval, extra_state, value.for_c(), &result, &flag);
      // An integer from Fortran stays one, rather than becoming a pointer into the original.
      copied = result == value.for_c() ? value : AttributeValue::of_pointer(result);
      is_copied = flag != 0;
      return code;
    };
  }
  if (erase != nullptr) {
    callbacks.erase = [=](int object, int keyval, AttributeValue& value) {
      return erase(object, keyval, value.for_c(), extra_state);
    };
  }
  return callbacks;
}

int create_keyval(Rank& rank, HandleKind object_kind, AttributeCallbacks callbacks) {
  return rank.part<AttributeStore>().keys.add(
      std::make_shared<Key>(Key{object_kind, std::move(callbacks)}));
}

void free_keyval(Rank& rank, HandleKind object_kind, int& keyval) {
  auto& store = rank.part<AttributeStore>();
  // Libraries free a key from each of its delete callbacks, so doing it again is harmless while
  // attributes keep the key alive.
  const bool was_freed = std::exchange(store.checked_key(object_kind, keyval).is_freed, true);
  if (!was_freed) store.release_key(keyval);
  keyval = MPI_KEYVAL_INVALID;
}

void set_attribute(Rank& rank, int object, int keyval, AttributeValue value) {
  auto& store = rank.part<AttributeStore>();
  store.checked_key(kind_of_handle(object), keyval);
  check_callback(store.announce_deletion(object, keyval), "the old value's delete function");
  store.checked_key(kind_of_handle(object), keyval);  // The callback may have freed it.
  store.put(object, keyval, value);
}

AttributeValue* find_attribute(Rank& rank, int object, int keyval) {
  auto& store = rank.part<AttributeStore>();
  const HandleKind object_kind = kind_of_handle(object);
  if (!is_predefined_key(keyval)) {
    store.checked_key(object_kind, keyval);
    return store.find(object, keyval);
  }
  // The standard puts these on MPI_COMM_WORLD alone, but libraries ask their own communicators.
  const std::optional<int> value = environment_attribute(rank, keyval);
  if (value && object_kind == HandleKind::communicator) {
    store.put(MPI_COMM_WORLD, keyval, AttributeValue::of_int(*value));
    return store.find(MPI_COMM_WORLD, keyval);
  }
  if (!value && object_kind == HandleKind::window) return store.find(object, keyval);
  throw MpiError{MPI_ERR_KEYVAL, fmt::format("{} is predefined for another kind of object",
                                             keyval_argument(object_kind))};
}

void get_attribute(Rank& rank, int object, int keyval, void* value, int& flag) {
  AttributeValue* found = find_attribute(rank, object, keyval);
  flag = found != nullptr;
  if (found != nullptr) *static_cast<void**>(value) = found->for_c();
}

void delete_attribute(Rank& rank, int object, int keyval) {
  auto& store = rank.part<AttributeStore>();
  store.checked_key(kind_of_handle(object), keyval);
  store.erase(object, keyval);
}

void set_predefined_attribute(Rank& rank, int object, int keyval, AttributeValue value) {
  rank.part<AttributeStore>().put(object, keyval, value);
}

void copy_attributes(Rank& rank, int from, int to) {
  auto* store = rank.find_part<AttributeStore>();
  if (store == nullptr) return;
  for (const int keyval : store->keyvals_of(from)) {
    const int code = store->copy(from, to, keyval);
    if (code == MPI_SUCCESS) continue;
    for (const int copied : store->keyvals_of(to)) {
      store->announce_deletion(to, copied);
      store->remove(to, copied);
    }
    check_callback(code, "an attribute's copy function");
  }
}

void strip_object(Rank& rank, int object) {
  if (auto* store = rank.find_part<AttributeStore>()) {
    // Again and again, since a delete function may set attributes.
    for (std::vector<int> keyvals; !(keyvals = store->keyvals_of(object)).empty();) {
      std::ranges::reverse(keyvals);
      for (const int keyval : keyvals) store->erase(object, keyval);
    }
  }
  forget_object_name(rank, object);
}

}  // namespace mpisim
