#include "mpi_frontend/checks/buffer_checks.hpp"

#include <string_view>

#include "mpi_frontend/datatypes/walk.hpp"

namespace mpisim::checks {
namespace {

std::vector<TypedBuffer> with_contents(std::vector<TypedBuffer> buffers) {
  std::erase_if(buffers,
                [](const TypedBuffer& each) { return each.size() == 0 || each.is_folded(); });
  return buffers;
}

std::size_t digest_of(const std::vector<TypedBuffer>& buffers) {
  constexpr std::size_t odd_factor = 0x9e3779b97f4a7c15;
  std::size_t digest = 0;
  for (const TypedBuffer& buffer : buffers) {
    for_each_run(*buffer.type, 0, buffer.size(), [&](Displacement offset, Bytes size) {
      const auto* run = reinterpret_cast<const char*>(displace(buffer.address, offset));
      digest = digest * odd_factor + std::hash<std::string_view>()({run, size});
    });
  }
  return digest;
}

}  // namespace

void BufferChecks::check_within(const BufferUse& use, const CallSite& site) {
  BufferIndex written;
  for (const TypedBuffer& part : with_contents(use.written)) {
    if (part.size() > Stretch::around(part).size() || written.find_overlap(part) != nullptr) {
      return reporter_.report(
          {.kind = "buffer-overlap",
           .what = "a call receives twice into the same memory",
           .cure = "Choose displacements and extents that give each element a place of its own.",
           .calls = {InvolvedCall::own(site)}});
    }
    written.add(&use, part);
  }
  for (const TypedBuffer& part : with_contents(use.read)) {
    if (written.find_overlap(part) == nullptr) continue;
    return reporter_.report(
        {.kind = "buffer-aliasing",
         .what = "the send buffer and the receive buffer of a call overlap",
         .cure = "Use two buffers, or else MPI_IN_PLACE in a collective and MPI_Sendrecv_replace "
                 "in an exchange.",
         .calls = {InvolvedCall::own(site)}});
  }
}

void BufferChecks::check_against_pending(const BufferUse& use, const CallSite& site) {
  if (held_.empty()) return;
  for (const TypedBuffer& part : with_contents(use.written)) {
    if (const auto* owner = being_written_.find_overlap(part)) {
      return report_collision(site, true, owner, true);
    }
    if (const auto* owner = being_read_.find_overlap(part)) {
      // That its contents change is the same mistake.
      held_.at(owner).read.clear();
      return report_collision(site, true, owner, false);
    }
  }
  for (const TypedBuffer& part : with_contents(use.read)) {
    if (const auto* owner = being_written_.find_overlap(part)) {
      return report_collision(site, false, owner, true);
    }
  }
}

void BufferChecks::report_collision(const CallSite& site, bool writes, BufferIndex::Owner owner,
                                    bool owner_writes) {
  const bool both_write = writes && owner_writes;
  reporter_.report(
      {.kind = both_write ? "buffer-overlap" : "buffer-aliasing",
       .what = both_write ? "two pending receives share memory"
                          : "a pending send and a pending receive share memory",
       .cure = "Give each operation a buffer of its own, or wait for the earlier one first.",
       .calls = {InvolvedCall::own(site, writes ? "receives into it" : "sends from it"),
                 InvolvedCall::own(held_.at(owner).site, owner_writes ? "still receives into it"
                                                                      : "still sends from it")}});
}

void BufferChecks::hold(const Request& request, const BufferUse& use, const CallSite& site) {
  release(request);
  Held& held = held_[&request] = {site, with_contents(use.read)};
  held.digest = digest_of(held.read);
  for (const TypedBuffer& part : held.read) being_read_.add(&request, part);
  for (const TypedBuffer& part : with_contents(use.written)) being_written_.add(&request, part);
}

void BufferChecks::check_unchanged(const Request& request, const CallSite& concluding) {
  const auto found = held_.find(&request);
  if (found == held_.end()) return;
  const Held& held = found->second;
  if (held.read.empty() || digest_of(held.read) == held.digest) return;
  reporter_.report(
      {.kind = "send-buffer-changed",
       .what = "a send buffer was changed while its message was in flight",
       .cure = "Leave the buffer alone until a wait or a test has completed the request.",
       .calls = {InvolvedCall::own(held.site, "began to send"),
                 InvolvedCall::own(concluding, "found other contents in the buffer")}});
}

void BufferChecks::release(const Request& request) {
  if (held_.erase(&request) == 0) return;
  being_read_.remove(&request);
  being_written_.remove(&request);
}

}  // namespace mpisim::checks
