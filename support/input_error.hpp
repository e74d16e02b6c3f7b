#pragma once

#include <stdexcept>
#include <string>

namespace mpisim {

/// Something that the user gave us is wrong. `mpisim` prints it and exits with `exit_status`.
class InputError : public std::runtime_error {
 public:
  static constexpr int exit_status = 2;

  /// `place` is "file:line", a file or an option. `cause` and `remedy` have no final full stop.
  InputError(const std::string& place, const std::string& cause, const std::string& remedy)
      : std::runtime_error(place + ": " + cause + ". " + remedy + ".") {}
};

}  // namespace mpisim
