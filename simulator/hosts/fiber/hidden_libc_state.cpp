#include "simulator/hosts/fiber/hidden_libc_state.hpp"

#include <algorithm>
#include <utility>

namespace mpisim {

std::array<std::span<std::byte>, 4> OptionScan::variables() {
  const auto bytes_of = [](auto& variable) -> std::span<std::byte> {
    return std::as_writable_bytes(std::span(&variable, 1));
  };
  return {bytes_of(optind), bytes_of(optarg), bytes_of(opterr), bytes_of(optopt)};
}

int OptionScan::next(Parser parse, int argc, char* const* argv, const char* letters,
                     const option* words, int* word_index) {
  static const OptionScan* held_by_libc = nullptr;
  if (argv != argv_ || argc != std::ssize(unpermuted_) || optind == 0) {
    argv_ = const_cast<char**>(argv);
    unpermuted_.assign(argv, argv + argc);
    index_at_each_call_.clear();
  }
  if (std::exchange(held_by_libc, this) != this) replay(parse, letters, words);
  index_at_each_call_.push_back(optind);
  const int found = parse(argc, argv, letters, words, word_index);
  if (found == -1) argv_ = nullptr;
  return found;
}

void OptionScan::replay(Parser parse, const char* letters, const option* words) {
  // Silently, and without setting the program's flags a second time.
  std::vector<option> inert_words;
  for (; words != nullptr && words->name != nullptr; ++words) {
    inert_words.push_back({words->name, words->has_arg, nullptr, words->val});
  }
  inert_words.push_back({});
  const int next_index = std::exchange(optind, 0);
  const int report_errors = std::exchange(opterr, 0);

  parse(1, argv_, letters, inert_words.data(), nullptr);  // An optind of 0 resets libc.
  if (!std::equal(unpermuted_.begin(), unpermuted_.end(), argv_)) {
    std::copy(unpermuted_.begin(), unpermuted_.end(), argv_);
  }
  for (const int index : index_at_each_call_) {
    optind = index;
    parse(static_cast<int>(unpermuted_.size()), argv_, letters, inert_words.data(), nullptr);
  }
  optind = next_index;
  opterr = report_errors;
}

}  // namespace mpisim
