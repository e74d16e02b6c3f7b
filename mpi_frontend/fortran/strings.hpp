#pragma once

#include <mpi_constants.h>

#include <string>
#include <vector>

// Fortran pads a string with blanks, and passes its length after the last argument. What is here
// lives as a temporary for the length of one C call.

namespace mpisim::fortran {

std::string without_padding(const char* text, std::size_t length);
/// Without those at the start too.
std::string without_blanks(const char* text, std::size_t length);

/// Room for C to write a string, which then goes to Fortran's variable. If C writes none, the
/// variable keeps its value.
class StringResult {
 public:
  StringResult(char* variable, std::size_t length, int longest_in_c);
  StringResult(const StringResult&) = delete;
  StringResult& operator=(const StringResult&) = delete;
  ~StringResult();

  char* for_c() { return text_.data(); }

 private:
  char* variable_;
  std::size_t length_;
  std::string text_;
};

/// An array of strings for a spawn. Only the root's is read: the others may hold anything.
class SpawnStrings {
 public:
  SpawnStrings(const char* array, std::size_t length, int root, MPI_Comm comm);

  char** commands(int count);
  /// Up to the first blank one.
  char** arguments();
  /// Fortran's ARRAY_OF_ARGV(COUNT, *), where each row ends with a blank string.
  char*** argument_lists(int count);

 private:
  struct List {
    std::vector<std::string> words;
    std::vector<char*> pointers;
  };

  std::string element(std::size_t index) const;
  char** keep(std::vector<std::string> words);
  char** keep_until_blank(std::size_t first, std::size_t stride);

  const char* array_;  ///< Null if there is nothing to read.
  std::size_t length_;
  std::vector<List> lists_;
  std::vector<char**> rows_;
};

}  // namespace mpisim::fortran
