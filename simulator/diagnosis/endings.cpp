#include "simulator/diagnosis/endings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "simulator/sources/code_map.hpp"
#include "simulator/system/child_process.hpp"

namespace mpisim {
namespace {

struct Cause {
  std::string what;  ///< Follows "it".
  std::string cure;
};

FindingEntry ending_of(RankName rank, const char* state, const LastWords* words) {
  FindingEntry entry;
  entry.parties.push_back({.ranks = RankSet::of(rank), .state = state});
  if (words != nullptr) entry.parties.front().frames = backtrace_of(*words);
  return entry;
}

/// Whether the program had called into this library, and not been called back.
bool is_inside(const std::vector<Frame>& frames, const char* library) {
  const auto own = std::ranges::find_if_not(frames, &Frame::is_in_system_library);
  return std::any_of(frames.begin(), own,
                     [&](const Frame& frame) { return frame.is_in_library(library); });
}

Cause cause_of_fault(const LastWords& words, const std::vector<Frame>& frames) {
  constexpr std::uintptr_t lowest_mapped_address = 64 << 10;
  if (words.overrun_stack > 0) {
    return {fmt::format("overran its stack of {} KiB", words.overrun_stack >> 10),
            "Look for endless recursion or a huge local array, which belongs on the heap; or raise "
            "--stack-size, or OMP_STACKSIZE if you have set that."};
  }
  const bool is_null = words.knows_address && words.address < lowest_mapped_address;
  std::string what = is_null ? "used a null pointer" : "used a bad address";
  if (!is_null && words.knows_address) what += fmt::format(", {:#x}", words.address);
  if (is_inside(frames, "libmpisim.so")) {
    return {what + ", inside MPI",
            "Check the buffers of this call and of pending requests: each must still exist, and "
            "hold count elements of its datatype."};
  }
  return {what,
          is_null
              ? "Check that the pointer is set on this rank too, and that its allocation succeeded."
              : "Look for an index out of bounds or for freed memory; -fsanitize=address finds "
                "most at their source."};
}

Cause cause_of_signal(int signal, const LastWords* words, const std::vector<Frame>& frames) {
  if (signal == SIGKILL) {
    return {"",
            "Unless you killed it, the machine ran out of memory: use fewer ranks, a smaller "
            "problem or --fold."};
  }
  if (words == nullptr) return {};
  if (words->exception[0] != '\0') {
    return {"did not catch " + words->text_of_exception(),
            "Catch the exception, or remove its cause at the line that threw it."};
  }
  if (signal == SIGABRT) {
    return {"aborted",
            "A failed assertion or a damaged heap is named just above; for the heap, rebuild with "
            "-fsanitize=address."};
  }
  if (!words->is_fault) return {};
  if (signal == SIGFPE) {
    return {"divided by zero, or met a floating-point trap",
            "Check the divisor, also of %: a share such as n / size is 0 when there are more ranks "
            "than items."};
  }
  if (signal == SIGILL) {
    return {"met an illegal instruction",
            "Look for a function that ends without returning its value, or a build for another "
            "processor."};
  }
  return cause_of_fault(*words, frames);
}

}  // namespace

std::vector<Frame> backtrace_of(const LastWords& words) {
  const CodeMap map{words.code_listing()};
  std::vector<Frame> frames;
  frames.reserve(words.backtrace().size());
  for (const LastWords::Level& level : words.backtrace()) {
    frames.push_back({map.locate(level.address), level.repeats});
  }
  return frames;
}

std::string describe_overrun(Bytes stack_size) {
  return fmt::format("overran its stack of {} KiB. Raise --stack-size or `ulimit -s`",
                     stack_size >> 10);
}

FindingEntry diagnose_crash(RankName rank, int signal, const LastWords* words) {
  if (words != nullptr && words->signal != signal) words = nullptr;
  FindingEntry entry = ending_of(rank, words != nullptr ? "crashed" : "killed", words);
  const Cause cause = cause_of_signal(signal, words, entry.parties.front().frames);
  entry.kind = "crash";
  entry.what = rank.text() + " " + describe_signal(signal);
  if (!cause.what.empty()) entry.what += ": it " + cause.what;
  entry.cure = cause.cure;
  return entry;
}

FindingEntry diagnose_early_exit(RankName rank, int status, const LastWords* words) {
  // A shell that started the program passes its crash on as a status.
  if (words != nullptr && words->signal != 0 && status == 128 + words->signal) {
    return diagnose_crash(rank, words->signal, words);
  }
  FindingEntry entry = ending_of(rank, "exited", words);
  entry.kind = "early-exit";
  entry.what =
      fmt::format("{} exited with status {} without calling MPI_Finalize", rank.text(), status);
  if (words != nullptr && words->is_by_sanitizer) {
    entry.kind = "crash";
    entry.what = rank.text() + " was stopped by a sanitizer";
    entry.cure = "The sanitizer's report is above; its first lines name the fault and its place.";
  } else if (status == 0) {
    entry.cure = "Call MPI_Finalize on every rank before it returns from main, exits or stops.";
  } else if (is_inside(entry.parties.front().frames, "libgfortran")) {
    entry.what += ", after a Fortran runtime error or STOP";
    entry.cure = "Fortran's own message is above; to give up on purpose, call MPI_Abort.";
  } else {
    entry.cure =
        "Its output may say why; to give up on purpose, call MPI_Abort, which ends all ranks.";
  }
  return entry;
}

FindingEntry diagnose_abort(RankName rank, int code, const LastWords* words) {
  FindingEntry entry = ending_of(rank, "", words);
  entry.kind = "abort";
  entry.what = fmt::format("{} called MPI_Abort with code {}", rank.text(), code);
  Party& party = entry.parties.front();
  party.call = "MPI_Abort";
  party.frames.erase(party.frames.begin(),
                     std::ranges::find_if_not(party.frames, &Frame::is_in_system_library));
  return entry;
}

}  // namespace mpisim
