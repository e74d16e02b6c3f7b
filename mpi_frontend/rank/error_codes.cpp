#include "mpi_frontend/rank/error_codes.hpp"

#include <fmt/core.h>

#include <deque>
#include <vector>

#include "mpi_frontend/rank/error_classes.hpp"
#include "mpi_frontend/rank/error_cures.hpp"
#include "mpi_frontend/threads/lock_scopes.hpp"
#include "mpi_frontend/world/entry.hpp"

namespace mpisim {
namespace {

/// A predefined code is its class plus this many times a serial number.
constexpr int class_range = 128;
constexpr int most_error_serials = MPI_ERR_LASTCODE / class_range - 1;
constexpr std::size_t remembered_errors = 64;

struct ErrorCodes : RankPart {
  struct Recorded {
    int code;
    std::string text;
  };
  struct UserCode {
    int error_class;
    std::string text;
  };

  UserCode* find_user_code(int code) {
    if (code <= MPI_ERR_LASTCODE || code > last_used) return nullptr;
    return &user_codes[code - MPI_ERR_LASTCODE - 1];
  }

  std::deque<Recorded> latest;
  int last_serial = 0;
  std::vector<UserCode> user_codes;
  int last_used = MPI_ERR_LASTCODE;
};

Finding finding_of(Rank& rank, const CallSite& call, const MpiError& error) {
  const ErrorCure& usual =
      cure_of_class(class_of_error(rank, error.error_class).value_or(MPI_ERR_UNKNOWN));
  Finding finding{usual.kind, Severity::error, describe_error(rank, call.name, error),
                  error.cure.empty() ? usual.cure : error.cure, error.other_calls};
  finding.calls.insert(finding.calls.begin(), InvolvedCall::own(call));
  return finding;
}

}  // namespace

std::string describe_error(Rank& rank, const char* call, const MpiError& error) {
  const int value = class_of_error(rank, error.error_class).value_or(MPI_ERR_UNKNOWN);
  const ErrorClass* known = find_error_class(value);
  return fmt::format("{}: {} ({})", call, error.message,
                     known != nullptr ? known->name : "an error class of the program's");
}

int record_error(Rank& rank, const char* call, const MpiError& error) {
  if (error.is_code) return error.error_class;
  auto& codes = rank.part<ErrorCodes>();
  codes.last_serial = codes.last_serial % most_error_serials + 1;
  const int code = error.error_class + codes.last_serial * class_range;
  if (codes.latest.size() == remembered_errors) codes.latest.pop_front();
  codes.latest.push_back({code, describe_error(rank, call, error)});
  return code;
}

std::optional<int> class_of_error(Rank& rank, int code) {
  if (find_error_class(code) != nullptr) return code;
  if (const auto* user = rank.part<ErrorCodes>().find_user_code(code)) return user->error_class;
  const int value = code % class_range;
  if (code > MPI_ERR_LASTCODE || value <= 0 || find_error_class(value) == nullptr) return {};
  return value;
}

std::optional<std::string> text_of_error(Rank& rank, int code) {
  auto& codes = rank.part<ErrorCodes>();
  if (const auto* user = codes.find_user_code(code)) return user->text;
  for (const auto& recorded : codes.latest) {
    if (recorded.code == code) return recorded.text;
  }
  const std::optional<int> value = class_of_error(rank, code);
  if (!value) return {};
  const ErrorClass& known = *find_error_class(*value);
  return fmt::format("{} ({})", known.meaning, known.name);
}

int add_user_error(Rank& rank, std::optional<int> error_class) {
  auto& codes = rank.part<ErrorCodes>();
  codes.user_codes.push_back({error_class.value_or(codes.last_used + 1), ""});
  return ++codes.last_used;
}

bool set_user_error_text(Rank& rank, int code, std::string_view text) {
  auto* user = rank.part<ErrorCodes>().find_user_code(code);
  if (user != nullptr) user->text = text;
  return user != nullptr;
}

int& last_used_error_code(Rank& rank) { return rank.part<ErrorCodes>().last_used; }

int invoke_error_handler(Rank& rank, ErrorSite& site, int code, const CallSite& call,
                         const MpiError& error) {
  const bool has_own = site.error_handler.user || site.error_handler.predefined != no_handler_set;
  // A copy, since the program's function may replace itself.
  const ErrorHandler handler = has_own ? site.error_handler : rank.world.error_handler;
  if (handler.user) {
    call_program(handler.user->function, int{site.handle}, code);
  } else if (handler.predefined != MPI_ERRORS_RETURN) {
    Job& job = rank.phase == Rank::Phase::before_init ? join_world().job : rank.job();
    job.fail_with(finding_of(rank, call, error));
  }
  return code;
}

}  // namespace mpisim
