#include "mpi_frontend/fortran/strings.hpp"

#include <algorithm>

#include "mpi_frontend/binding/c_call.hpp"
#include "mpi_frontend/fortran/common_blocks.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"

namespace mpisim::fortran {
namespace {

/// What is wrong with the arguments is for the C call to report.
bool is_root(int root, MPI_Comm comm) {
  const LockedRank rank(calling_rank());
  if (rank->phase != Rank::Phase::running) return false;
  try {
    return find_comm(*rank, comm, "comm").rank == root;
  } catch (const MpiError&) {
    return false;
  }
}

}  // namespace

std::string without_padding(const char* text, std::size_t length) {
  return {text, std::string_view(text, length).find_last_not_of(' ') + 1};
}

std::string without_blanks(const char* text, std::size_t length) {
  std::string word = without_padding(text, length);
  return word.erase(0, word.find_first_not_of(' '));
}

StringResult::StringResult(char* variable, std::size_t length, int longest_in_c)
    : variable_(variable),
      length_(length),
      text_(std::clamp(longest_in_c, 0, MPI_MAX_LIBRARY_VERSION_STRING) + 1, ' ') {}

StringResult::~StringResult() {
  const std::size_t end = text_.find('\0');
  if (end == std::string::npos) return;
  std::fill_n(variable_, length_, ' ');
  text_.copy(variable_, std::min(end, length_));
}

SpawnStrings::SpawnStrings(const char* array, std::size_t length, int root, MPI_Comm comm)
    : array_(array), length_(length) {
  const bool is_null = array == &no_arguments.argv_null || array == &no_arguments.argvs_null ||
                       array == &f08_argv_null || array == &f08_argvs_null;
  if (is_null || !is_root(root, comm)) array_ = nullptr;
}

char** SpawnStrings::commands(int count) {
  if (array_ == nullptr) return nullptr;
  std::vector<std::string> words(std::max(count, 0));
  for (int each = 0; each < count; ++each) words[each] = element(each);
  return keep(std::move(words));
}

char** SpawnStrings::arguments() {
  return array_ == nullptr ? MPI_ARGV_NULL : keep_until_blank(0, 1);
}

char*** SpawnStrings::argument_lists(int count) {
  if (array_ == nullptr) return MPI_ARGVS_NULL;
  for (int row = 0; row < count; ++row) rows_.push_back(keep_until_blank(row, count));
  return rows_.data();
}

std::string SpawnStrings::element(std::size_t index) const {
  return without_blanks(array_ + index * length_, length_);
}

char** SpawnStrings::keep(std::vector<std::string> words) {
  List& list = lists_.emplace_back(List{std::move(words)});
  for (std::string& word : list.words) list.pointers.push_back(word.data());
  list.pointers.push_back(nullptr);
  return list.pointers.data();
}

char** SpawnStrings::keep_until_blank(std::size_t first, std::size_t stride) {
  std::vector<std::string> words;
  for (std::size_t index = first; !element(index).empty(); index += stride) {
    words.push_back(element(index));
  }
  return keep(std::move(words));
}

}  // namespace mpisim::fortran
