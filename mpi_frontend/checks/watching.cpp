// Joins the checks to the hooks through which they see a rank's calls.

#include "mpi_frontend/checks/call_hooks.hpp"
#include "mpi_frontend/checks/collective_checks.hpp"
#include "mpi_frontend/checks/leftovers.hpp"
#include "mpi_frontend/checks/message_checks.hpp"
#include "mpi_frontend/checks/shuffler.hpp"
#include "mpi_frontend/datatypes/fortran_kinds.hpp"
#include "mpi_frontend/messaging/watcher.hpp"
#include "mpi_frontend/rank/lookups.hpp"

namespace mpisim::checks {
namespace {

/// All that --check keeps for a rank.
struct Checker {
  explicit Checker(Rank& rank)
      : reporter(rank),
        buffers(reporter),
        messages(rank, signatures, reporter),
        collectives(rank, signatures, reporter) {}

  Reporter reporter;
  Signatures signatures;
  BufferChecks buffers;
  MessageChecks messages;
  CollectiveChecks collectives;
  OpenHandles handles;
  /// Of the non-blocking collective that is about to give its request.
  BufferUse starting;
};

bool is_programs(const Transfer& transfer) {
  return transfer.endpoint().channel == Channel::program;
}

class RankWatcher final : public RankPart, public Watcher {
 public:
  void start(Rank& rank, const Identity& identity) {
    rank_ = &rank;
    is_unbuffered_ = identity.checks.unbuffered;
    if (identity.checks.check) checker = std::make_unique<Checker>(rank);
    if (identity.checks.shuffle) shuffler_ = std::make_unique<Shuffler>(rank, identity.seed);
  }

  bool on_send(const Send& send) override {
    if (!is_programs(send)) return false;
    if (checker) {
      checker->messages.announce(send, site_of(send));
      examine(send, {.read = {send.data()}}, send.mode() != SendMode::buffered);
    }
    return is_unbuffered_ && send.mode() == SendMode::standard;
  }

  Label on_receive(const Receive& receive) override {
    Label wanted = receive.endpoint().accepted_label();
    if (!is_programs(receive)) return wanted;
    if (shuffler_) wanted = shuffler_->choose_source(wanted);
    if (!checker) return wanted;
    examine(receive, {.written = {receive.data()}}, true);
    if (const MatchEntry* entry = rank_->unexpected_messages.find_message(wanted)) {
      check_match(receive, static_cast<const UnexpectedMessage*>(entry)->arrival);
    }
    return wanted;
  }

  Label on_probe(const Label& wanted) override {
    if (!shuffler_ || wanted.source != MPI_ANY_SOURCE) return wanted;
    const Label chosen = shuffler_->choose_source(wanted);
    shuffler_->promise(chosen);
    return chosen;
  }

  void on_matched_receive(const Receive& receive, const Arrival& message) override {
    if (!checker) return;
    examine(receive, {.written = {receive.data()}}, true);
    check_match(receive, message);
  }

  void on_exchange(const TypedBuffer& outgoing, const TypedBuffer& incoming) override {
    if (checker) checker->buffers.check_within({{outgoing}, {incoming}}, rank_->call_site);
  }

  bool on_message(const Arrival& message) override {
    if (channel_of(message.envelope.context) != Channel::program) return false;
    if (shuffler_ && shuffler_->hold_back(message)) return true;
    if (!checker) return false;
    const Receive* receive = Receive::posted_for(*rank_, message);
    if (receive != nullptr) check_match(*receive, message);
    return false;
  }

  std::vector<InvolvedCall> truncated_ends() const override {
    return checker ? checker->messages.truncated_ends() : std::vector<InvolvedCall>();
  }

  void on_cancel(const Arrival& request) override {
    if (shuffler_) shuffler_->release();
    if (checker) checker->messages.forget(request.from, request.envelope.extra);
  }

  void on_conclusion(const Request& request) override {
    if (!checker) return;
    checker->buffers.check_unchanged(request, rank_->call_site);
    checker->buffers.release(request);
  }

  void on_request_free(const Request& request) override {
    if (checker) checker->buffers.release(request);
  }

  int choose_request(int first, int count, const std::function<bool(int)>& is_complete) override {
    return shuffler_ ? shuffler_->choose_request(count, is_complete) : first;
  }

  std::unique_ptr<Checker> checker;

 private:
  static bool has_request(const Transfer& transfer) { return *transfer.made_by.name != '\0'; }

  CallSite site_of(const Transfer& transfer) const {
    return has_request(transfer) ? transfer.made_by : rank_->call_site;
  }

  void check_match(const Receive& receive, const Arrival& message) {
    checker->messages.check_match(receive, site_of(receive), message);
  }

  /// A transfer without a request is over before the program can touch its buffer.
  void examine(const Transfer& transfer, const BufferUse& use, bool keeps_buffer) {
    const CallSite site = site_of(transfer);
    if (!transfer.data().is_contiguous()) checker->buffers.check_within(use, site);
    checker->buffers.check_against_pending(use, site);
    if (keeps_buffer && has_request(transfer)) checker->buffers.hold(transfer, use, site);
  }

  Rank* rank_ = nullptr;
  bool is_unbuffered_ = false;
  std::unique_ptr<Shuffler> shuffler_;
};

/// Null without --check.
Checker* checker_of(const Rank& rank) {
  return rank.watcher != nullptr ? static_cast<RankWatcher*>(rank.watcher)->checker.get() : nullptr;
}

}  // namespace

void start_watching(Rank& rank) {
  const Identity identity = rank.job().identity();
  const auto [check, unbuffered, shuffle] = identity.checks;
  if (!check && !unbuffered && !shuffle) return;
  auto& watcher = rank.part<RankWatcher>();
  watcher.start(rank, identity);
  rank.watcher = &watcher;
}

void before_collective(Rank& rank, int object, const CollectiveArguments& arguments) {
  Checker* checker = checker_of(rank);
  if (checker == nullptr) return;
  BufferUse use = checker->collectives.check(object, arguments);
  checker->buffers.check_within(use, rank.call_site);
  checker->buffers.check_against_pending(use, rank.call_site);
  if (arguments.is_nonblocking) checker->starting = std::move(use);
}

void after_making(Rank& rank, int handle, const CallSite& site) {
  Checker* checker = checker_of(rank);
  if (checker == nullptr || !is_made_handle(handle)) return;
  const HandleKind kind = kind_of_handle(handle);
  if (kind == HandleKind::request) {
    Request& request = find_request(rank, handle, "request");
    request.made_by = site;
    if (request.is_collective()) {
      checker->buffers.hold(request, std::exchange(checker->starting, {}), site);
    }
  } else if (kind != HandleKind::datatype || !is_fortran_kind(find_datatype(rank, handle, ""))) {
    checker->handles.add(handle, site);
  }
}

void before_freeing(Rank& rank, int handle) {
  if (Checker* checker = checker_of(rank)) checker->handles.remove(handle);
}

void before_finalizing(Rank& rank) { before_collective(rank, MPI_COMM_WORLD, {}); }

void report_leftovers(Rank& rank) {
  // Where time is real, what has arrived by now is a matter of luck.
  if (rank.job().backchannel() == nullptr) return;
  Checker* checker = checker_of(rank);
  Reporter reporter(rank);
  report_unmatched_messages(rank, reporter, checker != nullptr);
  report_requests(rank, reporter, checker != nullptr);
  if (checker == nullptr) return;
  checker->messages.report_unreceived();
  checker->handles.report(reporter);
}

}  // namespace mpisim::checks
