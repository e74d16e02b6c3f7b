// Futexes that are reached through `syscall`, as those of libstdc++'s futures and atomic waits are.
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdarg>

#include "runtime/libc/waiting.hpp"

using namespace mpisim;

namespace {

using SyscallArguments = std::array<long, 6>;

long real_syscall(long number, const SyscallArguments& arguments) {
  static constexpr Next<long(long, ...), "syscall"> real;
  return std::apply([&](auto... each) { return real(number, each...); }, arguments);
}

int error_of_futex_wait(SyscallArguments arguments) {
  auto* word = reinterpret_cast<std::atomic<std::uint32_t>*>(arguments[0]);
  const auto operation = static_cast<int>(arguments[1]);
  const auto* time = reinterpret_cast<const timespec*>(arguments[3]);
  const bool is_relative = (operation & FUTEX_CMD_MASK) == FUTEX_WAIT;
  const Deadline deadline{
      (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC, time};
  const auto wait_until = [&](const timespec* end) {
    arguments[3] = reinterpret_cast<long>(end);
    return real_syscall(SYS_futex, arguments) == 0 ? 0 : errno;
  };
  if (!deadline.is_valid()) return wait_until(time);

  // libstdc++ does not mark its futexes as private, although they are.
  const bool may_be_shared = (operation & FUTEX_PRIVATE_FLAG) == 0 && simulated_rank_has_child();
  ThreadScheduler* threads = simulated_threads();
  if (threads == nullptr) {
    if (time == nullptr || !is_simulated_thread()) return wait_until(time);
    if (!is_relative) return wait_really(deadline, !may_be_shared, wait_until);
    const timespec no_time{};
    const bool is_in_vain = !may_be_shared && simulated_rank_has_one_thread();
    const int error = wait_until(is_in_vain ? &no_time : time);
    if (error == ETIMEDOUT) simulated_sleep(std::min(to_duration(*time), end_of_time));
    return error;
  }

  const auto has_changed = [word, expected = static_cast<std::uint32_t>(arguments[2])] {
    return *word != expected;
  };
  if (has_changed()) return EAGAIN;
  const WaitEnd end = threads->wait(
      {.name = "a futex",
       .object = word,
       .timeout = is_relative && time != nullptr ? to_duration(*time) : deadline.left(),
       .last_try = has_changed,
       .is_over = may_be_shared ? std::function<bool()>(has_changed) : nullptr,
       .is_for_outside = may_be_shared,
       .ends_at_signal = true});
  if (end == WaitEnd::signal) return EINTR;
  return end == WaitEnd::timeout ? ETIMEDOUT : 0;
}

long futex(const SyscallArguments& arguments) {
  const auto* word = reinterpret_cast<const void*>(arguments[0]);
  const int command = static_cast<int>(arguments[1]) & FUTEX_CMD_MASK;
  if (command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET) {
    const int error = error_of_futex_wait(arguments);
    if (error != 0) errno = error;
    return error == 0 ? 0 : -1;
  }
  settle_for_waiters(word);
  const long woken = real_syscall(SYS_futex, arguments);
  if (woken < 0) return woken;
  // A wait may end for no reason, so waking all serves for every rarer command.
  if (command == FUTEX_WAKE_OP) wake_waiters(reinterpret_cast<const void*>(arguments[4]));
  return woken +
         wake_waiters(word, command == FUTEX_WAKE ? static_cast<int>(arguments[2]) : INT_MAX);
}

}  // namespace

#pragma GCC visibility push(default)
// As in libc, all six arguments are read, however many there are.
extern "C" [[gnu::no_sanitize_address]] long syscall(long number, ...) noexcept {
  SyscallArguments arguments{};
  va_list list;
  va_start(list, number);
  for (long& argument : arguments) argument = va_arg(list, long);
  va_end(list);
  const bool is_simulated = current_threads != nullptr || current_attachment != nullptr;
  return number == SYS_futex && is_simulated ? futex(arguments) : real_syscall(number, arguments);
}
#pragma GCC visibility pop
