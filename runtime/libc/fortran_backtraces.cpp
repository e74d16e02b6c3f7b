// libgfortran would catch a crash, and print raw frames that name no rank. Ours say more.
#include <vector>

#include "runtime/attachment.hpp"
#include "runtime/libc/next.hpp"

using namespace mpisim;

/// A Fortran program's `main` starts with this.
// NOLINTNEXTLINE(bugprone-reserved-identifier): libgfortran's name
extern "C" [[gnu::visibility("default")]] void _gfortran_set_options(int count, int* options) {
  constexpr int backtrace_option = 3;  // As the manual of GNU Fortran numbers them.
  std::vector<int> changed(options, options + count);
  if (current_attachment != nullptr && count > backtrace_option) changed[backtrace_option] = 0;
  static auto* const set_options = next_function<void(int, int*)>("_gfortran_set_options");
  set_options(count, changed.data());
}
