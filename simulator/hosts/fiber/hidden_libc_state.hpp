#pragma once

#include <getopt.h>

#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <set>
#include <span>
#include <vector>

namespace mpisim {

/// One rank's progress through getopt. libc hides its state and has no getopt_r, so when another
/// rank has called in between, this rank's calls so far are made again.
class OptionScan {
 public:
  /// getopt_long or one of its kin.
  using Parser = int (*)(int, char* const*, const char*, const option*, int*);

  /// optind and its fellows, which must be private to each rank.
  static std::array<std::span<std::byte>, 4> variables();

  int next(Parser parse, int argc, char* const* argv, const char* letters, const option* words,
           int* word_index);

 private:
  void replay(Parser parse, const char* letters, const option* words);

  char** argv_ = nullptr;
  std::vector<char*> unpermuted_;
  std::vector<int> index_at_each_call_;
};

/// What the C library would keep once for the whole process.
struct HiddenLibcState {
  HiddenLibcState() { initstate_r(1, generator_table, sizeof generator_table, &generator); }

  random_data generator{};
  alignas(int) char generator_table[128]{};  ///< The size that rand() uses, for the same numbers.
  drand48_data generator48{};
  char* token_position = nullptr;
  OptionScan options;
  std::tm date{};
  char date_text[64]{};
  std::set<std::FILE*> open_streams;
};

}  // namespace mpisim
