#include "mpi_frontend/checks/leftovers.hpp"

#include <fmt/core.h>

#include <map>
#include <tuple>

#include "mpi_frontend/messaging/truncation.hpp"
#include "mpi_frontend/objects/unexpected_message.hpp"

namespace mpisim::checks {
namespace {

const char* call_that_frees(HandleKind kind) {
  switch (kind) {
    case HandleKind::communicator:
      return "MPI_Comm_free";
    case HandleKind::group:
      return "MPI_Group_free";
    case HandleKind::datatype:
      return "MPI_Type_free";
    case HandleKind::file:
      return "MPI_File_close";
    case HandleKind::error_handler:
      return "MPI_Errhandler_free";
    case HandleKind::operation:
      return "MPI_Op_free";
    case HandleKind::info:
      return "MPI_Info_free";
    case HandleKind::window:
      return "MPI_Win_free";
    default:
      return "MPI_Request_free";
  }
}

/// Counts by the call that made them, so that a loop which forgets a million gives one finding.
class LeakTally {
 public:
  void add(HandleKind kind, const CallSite& origin) {
    ++counts_[{origin.caller, origin.name, kind}];
  }

  void report(Reporter& reporter) const {
    for (const auto& [key, count] : counts_) {
      const auto& [caller, name, kind] = key;
      reporter.report(
          {.kind = "handle-leak",
           .severity = Severity::warning,
           .what = fmt::format("{} {} {} never freed", count, noun_of(kind),
                               count == 1 ? "handle was" : "handles were"),
           .cure = fmt::format("Call {} when you are done with it.", call_that_frees(kind)),
           .calls = {InvolvedCall::own({name.data(), caller})},
           .key = noun_of(kind)});
    }
  }

 private:
  std::map<std::tuple<const void*, std::string_view, HandleKind>, int> counts_;
};

}  // namespace

Finding unreceived_message(const Rank& rank, InvolvedCall sender, Severity severity) {
  return {
      .kind = "message-not-received",
      .severity = severity,
      .what = "a message was never received",
      .cure = "Receive it before MPI_Finalize, or see whether its destination and tag are right.",
      .calls = {std::move(sender), InvolvedCall::own(rank.call_site, "ended without it")}};
}

void report_unmatched_messages(Rank& rank, Reporter& reporter, bool is_checked) {
  const MatchEntry* entry = rank.unexpected_messages.entries().first();
  for (; entry != nullptr; entry = entry->next) {
    const Arrival& message = static_cast<const UnexpectedMessage*>(entry)->arrival;
    if (channel_of(entry->label.context) != Channel::program) {
      reporter.report({.kind = "collective-mismatch",
                       .severity = is_checked ? Severity::error : Severity::warning,
                       .what = "a message of a collective call was never received",
                       .cure = is_checked
                                   ? "Make the call on every rank of its communicator."
                                   : "Run with --check to compare the ranks' collective calls.",
                       .calls = {sender_of(message), InvolvedCall::own(rank.call_site)}});
    } else if (!is_checked) {
      reporter.report(unreceived_message(rank, sender_of(message), Severity::warning));
    }
  }
}

void report_requests(Rank& rank, Reporter& reporter, bool is_checked) {
  LeakTally resting;
  std::set<const void*> reported;
  rank.requests.for_each([&](int /*handle*/, const std::unique_ptr<Request>& request) {
    if (!request->is_active()) return resting.add(HandleKind::request, request->made_by);
    if (!reported.insert(request->made_by.caller).second) return;
    const std::string part = request->is_collective() ? "" : "began " + request->describe(rank);
    // Only --check keeps the site of a local call, such as MPI_Send_init.
    const CallSite site = *request->made_by.name != '\0' ? request->made_by : CallSite{"MPI_Start"};
    reporter.report(
        {.kind = "request-not-completed",
         .severity = is_checked ? Severity::error : Severity::warning,
         .what = "a request was never completed",
         .cure = "Call MPI_Wait for each request before MPI_Finalize, after MPI_Cancel if its "
                 "message will not come.",
         .calls = {InvolvedCall::own(site, part)}});
  });
  if (is_checked) resting.report(reporter);
}

void OpenHandles::add(int handle, const CallSite& site) { origins_.emplace(handle, site); }

void OpenHandles::remove(int handle) {
  if (const auto found = origins_.find(handle); found != origins_.end()) origins_.erase(found);
}

void OpenHandles::report(Reporter& reporter) const {
  LeakTally leaks;
  for (const auto& [handle, origin] : origins_) leaks.add(kind_of_handle(handle), origin);
  leaks.report(reporter);
}

}  // namespace mpisim::checks
