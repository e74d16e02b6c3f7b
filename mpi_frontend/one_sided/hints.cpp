#include "mpi_frontend/one_sided/hints.hpp"

#include <array>

#include "calls/one_sided.hpp"

namespace mpisim {
namespace {

bool is_boolean(std::string_view value) { return value == "true" || value == "false"; }

bool is_choice_of_operations(std::string_view value) {
  return value == "same_op" || value == "same_op_no_op";
}

bool is_ordering(std::string_view value) {
  if (value == "none") return true;
  for (;;) {
    const std::string_view first = value.substr(0, value.find(','));
    if (first != "rar" && first != "raw" && first != "war" && first != "waw") return false;
    if (first == value) return true;
    value.remove_prefix(first.size() + 1);
  }
}

struct Hint {
  std::string_view key;
  std::string_view usual_value;
  bool (*accepts)(std::string_view value);

  std::string_view value_in(const Window& window) const {
    const std::string* value = window.hints.find(key);
    return value != nullptr ? std::string_view(*value) : usual_value;
  }
};

constexpr Hint ordering_hint{"accumulate_ordering", "rar,raw,war,waw", is_ordering};
constexpr Hint gaps_hint{"alloc_shared_noncontig", "false", is_boolean};
constexpr std::array window_hints{Hint{"no_locks", "false", is_boolean},
                                  ordering_hint,
                                  Hint{"accumulate_ops", "same_op_no_op", is_choice_of_operations},
                                  Hint{"same_size", "false", is_boolean},
                                  Hint{"same_disp_unit", "false", is_boolean},
                                  gaps_hint};

}  // namespace

void take_hints(Window& window, const Info* info) {
  if (info == nullptr) return;
  for (const Hint& hint : window_hints) {
    const std::string* value = info->find(hint.key);
    if (value != nullptr && hint.accepts(*value)) window.hints.set(hint.key, *value);
  }
  window.orders_accumulates = ordering_hint.value_in(window) != "none";
}

bool allows_gaps(const Window& window) { return gaps_hint.value_in(window) == "true"; }

// A hint changes only what this rank does as an origin, so the others need not be asked.
void calls::win_set_info(Rank&, Window& win, Info* info) { take_hints(win, info); }

void calls::win_get_info(Rank& rank, Window& win, MPI_Info& info_used) {
  Info used;
  for (const Hint& hint : window_hints) used.set(hint.key, hint.value_in(win));
  info_used = add_info(rank, std::move(used));
}

}  // namespace mpisim
