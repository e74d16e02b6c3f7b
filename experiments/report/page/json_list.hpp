#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>

namespace mpisim::report {

/// A JSON array of numbers, or of such arrays. A timeline has 100,000 entries, and a tree of JSON
/// values for them would take longer than many a run.
class JsonList {
 public:
  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    if (!entries_.empty()) entries_ += ',';
    entries_ += fmt::format(format, std::forward<Values>(values)...);
  }

  std::string json() const { return '[' + entries_ + ']'; }

 private:
  std::string entries_;
};

}  // namespace mpisim::report
