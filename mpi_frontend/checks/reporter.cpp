#include "mpi_frontend/checks/reporter.hpp"

#include <fmt/core.h>

namespace mpisim::checks {

void Reporter::report(const Finding& finding) {
  std::string identity = finding.kind + ' ' + finding.key;
  for (const InvolvedCall& call : finding.calls) {
    identity += fmt::format(" {}:{}", call.rank, call.caller);
  }
  if (reported_.insert(identity).second) rank_.job().report(finding);
}

Finding type_mismatch(Likeness likeness, InvolvedCall one, InvolvedCall other) {
  Finding finding{.kind = "type-mismatch",
                  .what = "the datatypes at the two ends of a message do not match",
                  .cure =
                      "Name the same basic types at both ends: MPI never converts one type "
                      "into another.",
                  .calls = {std::move(one), std::move(other)}};
  if (likeness == Likeness::different) return finding;
  finding.severity = Severity::warning;
  if (likeness == Likeness::untyped) {
    finding.key = "bytes";
    finding.what = "a message is MPI_BYTE at one end and typed at the other";
    finding.cure = "Name the real datatype at both ends, or MPI_BYTE at both.";
  } else {
    finding.key = "alike";
    finding.what =
        "the datatypes at the two ends of a message differ, though they are stored alike";
    finding.cure = "Name the same basic types at both ends, as other machines may tell them apart.";
  }
  return finding;
}

}  // namespace mpisim::checks
