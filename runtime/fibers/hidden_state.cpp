// libc's functions with a memory, which must be each rank's own.
#include <getopt.h>

#include <cstdlib>
#include <cstring>

#include "runtime/fibers/running_host.hpp"
#include "support/libc_function.hpp"

using namespace mpisim;

namespace {

HiddenLibcState& hidden() {
  static HiddenLibcState outside_ranks;
  FiberHost* host = host_of_running_rank();
  return host != nullptr ? host->libc_state() : outside_ranks;
}

using ShortParser = int(int, char* const*, const char*);
using LongParser = int(int, char* const*, const char*, const option*, int*);

int parse_short(int argc, char* const* argv, const char* letters, const option* /*words*/,
                int* /*index*/) {
  static auto* const real = next_function<ShortParser>("getopt");
  return real(argc, argv, letters);
}

int parse_short_as_posix(int argc, char* const* argv, const char* letters, const option* /*words*/,
                         int* /*index*/) {
  static auto* const real = next_function<ShortParser>("__posix_getopt");
  return real(argc, argv, letters);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

long random() noexcept {
  std::int32_t number = 0;
  random_r(&hidden().generator, &number);
  return number;
}
void srandom(unsigned seed) noexcept { srandom_r(seed, &hidden().generator); }
int rand() noexcept { return static_cast<int>(random()); }
void srand(unsigned seed) noexcept { srandom(seed); }

double drand48() noexcept {
  double number = 0;
  drand48_r(&hidden().generator48, &number);
  return number;
}
long lrand48() noexcept {
  long number = 0;
  lrand48_r(&hidden().generator48, &number);
  return number;
}
long mrand48() noexcept {
  long number = 0;
  mrand48_r(&hidden().generator48, &number);
  return number;
}
void srand48(long seed) noexcept { srand48_r(seed, &hidden().generator48); }

char* strtok(char* text, const char* separators) noexcept {
  return strtok_r(text, separators, &hidden().token_position);
}

tm* gmtime(const time_t* moment) noexcept { return gmtime_r(moment, &hidden().date); }
tm* localtime(const time_t* moment) noexcept { return localtime_r(moment, &hidden().date); }
char* asctime(const tm* date) noexcept { return asctime_r(date, hidden().date_text); }
char* ctime(const time_t* moment) noexcept { return asctime(localtime(moment)); }

int getopt(int argc, char* const* argv, const char* letters) noexcept {
  return hidden().options.next(parse_short, argc, argv, letters, nullptr, nullptr);
}

// What getopt becomes in a program that asks for strict POSIX.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __posix_getopt(int argc, char* const* argv, const char* letters) noexcept {
  return hidden().options.next(parse_short_as_posix, argc, argv, letters, nullptr, nullptr);
}

int getopt_long(int argc, char* const* argv, const char* letters, const option* words,
                int* index) noexcept {
  static auto* const real = next_function<LongParser>("getopt_long");
  return hidden().options.next(real, argc, argv, letters, words, index);
}

int getopt_long_only(int argc, char* const* argv, const char* letters, const option* words,
                     int* index) noexcept {
  static auto* const real = next_function<LongParser>("getopt_long_only");
  return hidden().options.next(real, argc, argv, letters, words, index);
}

}  // extern "C"
#pragma GCC visibility pop
