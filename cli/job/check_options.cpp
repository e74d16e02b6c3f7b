#include "cli/job/check_options.hpp"

#include <fmt/core.h>

#include "support/input_error.hpp"

namespace mpisim {

void add_check_options(CommandLine& line, CheckSettings& settings) {
  line.flag("--check", "Compare collectives and datatypes, watch buffers, and list leaks",
            settings.check);
  line.option("--buffering", "eager|none",
              "With none, every standard send waits for its receive (default: eager)",
              [&](const std::string& word) {
                if (word != "eager" && word != "none") {
                  throw InputError("--buffering", fmt::format("cannot take '{}'", word),
                                   "Use eager or none");
                }
                settings.unbuffered = word == "none";
              });
  line.flag("--shuffle", "Vary wildcard matches among the legal ones, by --seed", settings.shuffle);
}

}  // namespace mpisim
