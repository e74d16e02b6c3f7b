#include "simulator/programs/fiber_safety.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <string_view>
#include "support/demangled.hpp"

namespace mpisim {
namespace {

/// Only the executable's data is private to a fiber. These libraries keep none that matters, but
/// for what the functions below reach.
constexpr const char* harmless_libraries =
    "libmpisim* linux-vdso.* ld-linux* libc.so.* libm.so.* libmvec.so.* libdl.so.* librt.so.* "
    "libpthread.so.* libstdc++.so.* libgcc_s.so.* libgfortran.so.* libquadmath.so.* libfmt.so.*";

struct Hazard {
  const char* what;
  const char* symbols;  ///< Shell patterns, which start with * or a plain letter.
};

constexpr Hazard hazards[] = {
    {"starts processes",
     "fork _Fork vfork clone daemon exec[lv]* fexecve wait wait3 MPI_Comm_spawn* PMPI_Comm_spawn* "
     "mpi_comm_spawn* pmpi_comm_spawn* pmpir_comm_spawn*"},
    {"uses threads",
     "pthread_create pthread_exit pthread_key_create thrd_create tss_create _ZNSt6thread* "
     "__cxa_thread_atexit* _ZSt11__once_call aio_* lio_*"},
    {"loads libraries as it runs", "dlopen dlmopen"},
    {"changes its environment or working directory",
     "setenv putenv unsetenv clearenv chdir fchdir chroot umask setrlimit* _gfortran_chdir* "
     "_gfortran_umask* _ZNSt10filesystem12current_pathERK*"},
    {"handles signals",
     "signal __sysv_signal sigaction sigaltstack sigprocmask pthread_sigmask sigwait* sigsuspend "
     "alarm ualarm setitimer timer_create _gfortran_signal* _gfortran_alarm*"},
    {"redirects or rewires its standard streams",
     "freopen* dup2 dup3 _ZNSt8ios_base15sync_with_stdio* _ZSt5w[ci][oi]* wprintf __wprintf_chk"},
    {"changes its locale", "setlocale uselocale _ZNSt6locale6global*"},
    {"relies on a process of its own",
     "getpid gettid syscall sbrk brk lockf* on_exit quick_exit __cxa_at_quick_exit accept accept4 "
     "_gfortran_getpid"},
    {"uses hidden state of the C library",
     "initstate setstate seed48 lcong48 hcreate argp_parse error error_at_line fetestexcept err "
     "errx verr verrx getpwent "
     "getgrent wcstok mtrace"},
    {"uses Fortran's units or random numbers, which all ranks would share",
     "_gfortran_st_open _gfortran_st_read _gfortran_st_close _gfortran_st_rewind "
     "_gfortran_random_* "
     "_gfortran_arandom_* _gfortran_rand _gfortran_irand _gfortran_srand"},
};

bool matches_any(const std::string& name, std::string_view patterns) {
  for (std::size_t start = 0, end = 0; start < patterns.size(); start = end + 1) {
    end = std::min(patterns.find(' ', start), patterns.size());
    const bool may_match = patterns[start] == name[0] || patterns[start] == '*';
    if (!may_match) continue;
    const std::string pattern(patterns.substr(start, end - start));
    if (fnmatch(pattern.c_str(), name.c_str(), 0) == 0) return true;
  }
  return false;
}

std::string readable(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::string text = demangled(symbol);
  return text.substr(0, text.find('('));
}

}  // namespace

std::string fiber_hazard(const CheckedProgram& program) {
  for (const std::string& library : program.libraries) {
    if (!matches_any(library, harmless_libraries)) {
      return fmt::format("it loads {}, whose variables all ranks would share", library);
    }
  }
  for (const std::string& symbol : program.executable.imports) {
    for (const Hazard& hazard : hazards) {
      if (matches_any(symbol, hazard.symbols)) {
        return fmt::format("it {} ({})", hazard.what, readable(symbol));
      }
    }
  }
  return "";
}

}  // namespace mpisim
