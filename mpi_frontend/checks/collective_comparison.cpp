#include "mpi_frontend/checks/collective_comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "mpi_frontend/rank/names.hpp"

namespace mpisim::checks {
namespace {

using NoteFacts = CollectiveNote::Facts;

bool share_group(const NoteFacts& one, const NoteFacts& other) {
  return one.first_of_group == other.first_of_group;
}

/// On an intercommunicator one group names the root, and in the other the root says MPI_ROOT and
/// the rest say MPI_PROC_NULL.
bool roots_agree(const NoteFacts& one, const NoteFacts& other) {
  const int own = one.root.value_or(0);
  const int theirs = other.root.value_or(0);
  if (!one.is_inter || !one.root) return own == theirs;
  if (!share_group(one, other)) {
    if ((own < 0) == (theirs < 0)) return false;
    return own < 0 ? (own == MPI_ROOT) == (one.rank == theirs)
                   : (theirs == MPI_ROOT) == (other.rank == own);
  }
  if (own >= 0 || theirs >= 0) return own == theirs;
  return own != MPI_ROOT || theirs != MPI_ROOT || one.rank == other.rank;
}

InvolvedCall with_root(const NoteFacts& facts) {
  const int root = facts.root.value_or(0);
  const char* special = root == MPI_ROOT ? "MPI_ROOT" : "MPI_PROC_NULL";
  return facts.call.involved("root is " + (root >= 0 ? std::to_string(root) : special));
}

/// The program's functions have other addresses in each process, so they cannot be told apart.
std::string operation_of(const NoteFacts& facts) {
  if (facts.operation->is_predefined()) return facts.operation->name();
  return facts.operation->is_commutative ? "the program's own, and commutes"
                                         : "the program's own, and does not commute";
}

InvolvedCall with_argument(const NoteFacts& facts, const CollectiveNote::Argument& argument,
                           std::size_t index) {
  const auto& [name, values] = argument;
  if (index >= values.size()) {
    return facts.call.involved(fmt::format("{} has {} elements", name.text(), values.size()));
  }
  const std::string place = values.size() > 1 ? fmt::format("[{}]", index) : "";
  return facts.call.involved(fmt::format("{}{} is {}", name.text(), place, values[index]));
}

bool shares_agree(const Shares::Share& one, const Shares::Share& other) {
  if (one.element == nullptr || other.element == nullptr) return true;
  if (one.count == other.count && (one.count == 0 || one.element->is_identical(*other.element))) {
    return true;
  }
  return one.signature().compare(other.signature()) == Likeness::same;
}

}  // namespace

void CollectiveComparison::compare(const CollectiveNote& one, const CollectiveNote& other) {
  compare_calls(one, other);
  if (share_group(one.facts, other.facts)) {
    compare_arguments(one, other);
    compare_in_place(one, other);
  }
  if (one.facts.is_irregular) {
    compare_flow(one, other);
    return compare_flow(other, one);
  }
  // All parts are alike here, so one comparison says it all.
  if (!other.sent.empty() && !one.received.empty()) return compare_flow(other, one);
  if (!one.sent.empty() && !other.received.empty()) return compare_flow(one, other);
  compare_side(one, other, &CollectiveNote::sent, "sends ");
  compare_side(one, other, &CollectiveNote::received, "expects ");
}

void CollectiveComparison::compare_all(const std::vector<CollectiveNote>& notes) {
  std::vector<const CollectiveNote*> receivers;
  std::vector<const CollectiveNote*> by_rank(comm_.size());
  for (const CollectiveNote& note : notes) {
    if (!note.received.empty()) receivers.push_back(&note);
    if (!comm_.is_inter()) by_rank[note.facts.rank] = &note;
  }
  if (comm_.is_inter()) {
    const auto is_remote = [&](const CollectiveNote& note) {
      return !share_group(note.facts, notes.front().facts);
    };
    const CollectiveNote& remote = *std::ranges::find_if(notes, is_remote);
    for (const CollectiveNote& note : notes) compare(note, remote);
  }
  for (const CollectiveNote& sender : notes) {
    for (const int neighbor : sender.sent.neighbors()) compare_flow(sender, *by_rank[neighbor]);
    if (sender.sent.empty() || !sender.sent.neighbors().empty()) continue;
    for (const CollectiveNote* receiver : receivers) compare_flow(sender, *receiver);
  }
}

void CollectiveComparison::compare_calls(const CollectiveNote& one, const CollectiveNote& other) {
  const NoteFacts& own = one.facts;
  const NoteFacts& theirs = other.facts;
  if (own.call.name != theirs.call.name) {
    const NotedName last_call{"MPI_Finalize"};
    if (own.call.name == last_call || theirs.call.name == last_call) {
      const auto [made, skipped] = own.call.name == last_call ? std::pair(theirs.call, own.call)
                                                              : std::pair(own.call, theirs.call);
      fail("collective-order", fmt::format("only some ranks call {}", made.name.text()),
           "Every rank of a communicator must call its collectives: look for one inside "
           "`if (rank == ...)`, or in a loop whose length differs.",
           made.involved(""), skipped.involved("ended without that call"));
    }
    fail("collective-order", "different collective calls meet",
         "All ranks of a communicator must make the same collective calls, in the same order.",
         own.call.involved(""), theirs.call.involved(""));
  }
  if (!roots_agree(own, theirs)) {
    fail("collective-root", "the ranks name different roots",
         own.is_inter ? "Pass MPI_ROOT at the root, MPI_PROC_NULL in the rest of its group, and "
                        "the root's rank in the other group."
                      : "Pass the same root on all ranks.",
         with_root(own), with_root(theirs));
  }
  if (own.operation && theirs.operation && operation_of(own) != operation_of(theirs)) {
    fail("collective-operation", "the ranks reduce with different operations",
         "Pass the same op on all ranks.", own.call.involved("op is " + operation_of(own)),
         theirs.call.involved("op is " + operation_of(theirs)));
  }
}

void CollectiveComparison::compare_arguments(const CollectiveNote& one,
                                             const CollectiveNote& other) {
  for (std::size_t index = 0; index < one.shared.size(); ++index) {
    const CollectiveNote::Argument& own = one.shared[index];
    const CollectiveNote::Argument& theirs = other.shared[index];
    if (own.values == theirs.values) continue;
    const auto place = std::ranges::mismatch(own.values, theirs.values).in1 - own.values.begin();
    fail("collective-argument", fmt::format("the ranks give different {}", own.name.text()),
         "This argument must be the same on all ranks.", with_argument(one.facts, own, place),
         with_argument(other.facts, theirs, place));
  }
}

void CollectiveComparison::compare_in_place(const CollectiveNote& one,
                                            const CollectiveNote& other) {
  const Pattern pattern = one.facts.pattern;
  const bool is_for_all = pattern == Pattern::allgather || pattern == Pattern::alltoall ||
                          pattern == Pattern::allreduce;
  if (!is_for_all || one.facts.is_in_place == other.facts.is_in_place) return;
  const auto part = [](const NoteFacts& facts) {
    return facts.call.involved(facts.is_in_place ? "sendbuf is MPI_IN_PLACE" : "has a sendbuf");
  };
  reporter_.report(
      {.kind = "collective-in-place",
       // Libraries exchange in place by another algorithm, but gather and reduce by the same.
       .severity = pattern == Pattern::alltoall ? Severity::error : Severity::warning,
       .what = "only some ranks pass MPI_IN_PLACE",
       .cure = "In this call, pass MPI_IN_PLACE on all ranks or on none.",
       .calls = {part(one.facts), part(other.facts)}});
}

void CollectiveComparison::compare_flow(const CollectiveNote& sender,
                                        const CollectiveNote& receiver) {
  const NoteFacts& from = sender.facts;
  const NoteFacts& to = receiver.facts;
  if (from.is_inter && share_group(from, to)) return;
  const Shares::Share sent = sender.sent.with(to.rank);
  const Shares::Share expected = receiver.received.with(from.rank);
  if (shares_agree(sent, expected)) return;
  report_shares(
      sent.signature(), expected.signature(),
      to.call.involved(
          fmt::format("expects {} from rank {}", expected.signature().describe(), from.rank)),
      from.call.involved(fmt::format("sends {} to rank {}", sent.signature().describe(), to.rank)));
}

void CollectiveComparison::compare_side(const CollectiveNote& one, const CollectiveNote& other,
                                        Shares CollectiveNote::*side, const char* verb) {
  const Shares::Share own = (one.*side).with(0);
  const Shares::Share theirs = (other.*side).with(0);
  if (shares_agree(own, theirs)) return;
  report_shares(own.signature(), theirs.signature(),
                one.facts.call.involved(verb + own.signature().describe()),
                other.facts.call.involved(verb + theirs.signature().describe()));
}

void CollectiveComparison::report_shares(const Signature& first, const Signature& second,
                                         InvolvedCall one, InvolvedCall other) {
  if (first.size() != second.size()) {
    fail("collective-size", "the ranks disagree on the size of the data",
         "What one rank sends to another must be exactly what that expects; a count is per rank, "
         "not a total.",
         std::move(one), std::move(other));
  }
  reporter_.report(type_mismatch(first.compare(second), std::move(one), std::move(other)));
}

void CollectiveComparison::fail(const char* kind, const std::string& difference, const char* cure,
                                InvolvedCall one, InvolvedCall other) {
  rank_.job().fail_with(
      {.kind = kind,
       .what = fmt::format("{} on {}", difference, describe_communicator(rank_, comm_)),
       .cure = cure,
       .calls = {std::move(one), std::move(other)}});
  std::abort();  // The compiler does not trust a virtual function never to return.
}

}  // namespace mpisim::checks
