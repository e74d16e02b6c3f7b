#include "mpi_frontend/native/job/settings.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>
#include <string_view>

#include "mpi_frontend/native/pmi/keeper_requests.hpp"
#include "mpi_frontend/world/check_settings.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

std::string_view value_of(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

[[noreturn]] void reject_variable(const char* variable, const std::string& remedy) {
  throw InputError(variable, fmt::format("cannot take '{}'", value_of(variable)), remedy);
}

}  // namespace

std::optional<Medium> chosen_medium() {
  const std::string_view word = value_of(native_variable);
  if (word.empty() || word == "auto") return {};
  for (const Medium medium : all_media) {
    if (word == facts_of(medium).name) return medium;
  }
  reject_variable(native_variable, "Use auto, shm, tcp or verbs; mpich needs `mpisim run`");
}

bool is_unbuffered() {
  const std::string_view word = value_of(CheckSettings::buffering_variable);
  if (!word.empty() && word != "eager" && word != "none") {
    reject_variable(CheckSettings::buffering_variable, "Use eager or none");
  }
  return word == "none";
}

bool is_disabled(Medium medium) {
  const char* variable = facts_of(medium).disabling_variable;
  const std::string_view word = value_of(variable);
  if (!word.empty() && word != "0" && word != "1") reject_variable(variable, "Use 0 or 1");
  return word == "1";
}

Bytes most_eager_bytes(Medium medium) {
  constexpr Bytes greatest = 2'000'000'000;
  const char* variable = facts_of(medium).eager_limit_variable;
  const std::string_view word = value_of(variable);
  if (word.empty()) return facts_of(medium).most_eager_bytes;
  Bytes bytes = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), bytes);
  if (error != std::errc() || end != word.end() || bytes > greatest) {
    reject_variable(variable, fmt::format("Give a whole number of bytes from 0 to {}", greatest));
  }
  return bytes;
}

}  // namespace mpisim
