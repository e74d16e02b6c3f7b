#pragma once

#include <deque>
#include <string>

#include "cli/command_line.hpp"

namespace mpisim {

struct Word {
  std::string text;
  std::string line;        ///< "file:line"; empty on the command line.
  bool ends_line = false;  ///< The last of a config file's line, so the last of its program.

  /// For messages: this word, and the line that it stands on.
  std::string place() const { return line.empty() ? text : line + ": " + text; }
};

/// The words that mpiexec has yet to read.
class WordQueue {
 public:
  explicit WordQueue(const Arguments& arguments);

  bool empty() const { return words_.empty(); }
  const Word& front() const { return words_.front(); }
  Word take();
  /// Throws InputError if the line has no more words.
  std::string take_value_of(const Word& option);
  bool line_goes_on() const { return !empty() && !line_ended_; }

  /// Puts the words of the file that `option` names in front of the rest.
  void insert_file(const Word& option, bool program_per_line);

 private:
  std::deque<Word> words_;
  bool line_ended_ = false;
};

}  // namespace mpisim
