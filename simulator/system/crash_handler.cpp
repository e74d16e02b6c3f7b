#include "simulator/system/crash_handler.hpp"

#include <cxxabi.h>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <initializer_list>
#include <typeinfo>

namespace mpisim {
namespace {

void (*say_last_words)(const Crash&) = nullptr;
char signal_stack[64 << 10];
std::terminate_handler usual_terminate = nullptr;
Crash coming_crash;

const void* stack_pointer_in([[maybe_unused]] const mcontext_t& registers) {
#if defined(__x86_64__)
  return reinterpret_cast<const void*>(registers.gregs[REG_RSP]);
#elif defined(__aarch64__)
  return reinterpret_cast<const void*>(registers.sp);
#else
  return nullptr;
#endif
}

/// After a call through a null pointer there is no code to unwind from, so this goes back to it.
void undo_call_of_null([[maybe_unused]] mcontext_t& registers) {
#if defined(__x86_64__)
  if (registers.gregs[REG_RIP] != 0) return;
  registers.gregs[REG_RIP] = *reinterpret_cast<const greg_t*>(registers.gregs[REG_RSP]) - 1;
  registers.gregs[REG_RSP] += sizeof(greg_t);
#endif
}

void handle_crash(int number, siginfo_t* info, void* context) {
  mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
  const mcontext_t as_it_crashed = registers;
  Crash crash = coming_crash;
  crash.signal = number;
  crash.is_fault = info->si_code > 0;
  crash.knows_address = crash.is_fault && info->si_code != SI_KERNEL;
  crash.address = info->si_addr;
  crash.stack_pointer = stack_pointer_in(registers);
  undo_call_of_null(registers);
  say_last_words(crash);
  registers = as_it_crashed;
  raise(number);
}

[[noreturn]] void note_uncaught_exception() {
  if (const std::type_info* type = abi::__cxa_current_exception_type()) {
    coming_crash.exception_type = type->name();
    try {
      throw;
    } catch (const std::exception& error) {
      coming_crash.exception_message = error.what();
    } catch (...) {
      coming_crash.exception_message = "";
    }
  }
  usual_terminate();
  std::abort();
}

}  // namespace

void on_crash(void (*last_words)(const Crash& crash)) {
  say_last_words = last_words;
  usual_terminate = std::set_terminate(note_uncaught_exception);
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) != 0) {
    stack = {.ss_sp = signal_stack, .ss_flags = 0, .ss_size = sizeof signal_stack};
    sigaltstack(&stack, nullptr);
  }
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;
    action.sa_sigaction = handle_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaction(number, &action, nullptr);
  }
}

}  // namespace mpisim
