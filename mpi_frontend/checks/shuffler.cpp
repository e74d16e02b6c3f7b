#include "mpi_frontend/checks/shuffler.hpp"

#include <algorithm>

#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/messaging/receive.hpp"

namespace mpisim::checks {
namespace {

/// A pause lasts at most a microsecond times a random power of two below this one: up to 4 s. A
/// rival may be late by any order of magnitude, so each gets the same chance.
constexpr int patience_doublings = 23;

/// Keeps the cost of a wildcard from growing with the queue.
constexpr int most_messages_surveyed = 1024;

}  // namespace

Shuffler::Shuffler(Rank& rank, std::uint32_t seed)
    : rank_(rank), random_state_(std::uint64_t{seed} << 32 | static_cast<unsigned>(rank.id())) {}

/// SplitMix64, by Steele, Lea and Flood. The standard's good generators take kilobytes a rank.
std::size_t Shuffler::draw_below(std::size_t limit) {
  std::uint64_t bits = random_state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (bits ^ bits >> 31) % limit;
}

void Shuffler::begin_pause() {
  if (std::exchange(is_pausing_, true)) return;
  const Time patience = std::chrono::microseconds(1 << draw_below(patience_doublings));
  rank_.job().backchannel()->linger(patience, cookie());
}

void Shuffler::sit_out_pause() {
  begin_pause();
  const std::uint64_t ended = pauses_ended_;
  wait_until(
      rank_, [&] { return pauses_ended_ > ended; },
      [] { return std::string("while --shuffle waits for other candidates"); });
}

void Shuffler::on_completion(Rank&) {
  is_pausing_ = false;
  ++pauses_ended_;
  release();
}

bool Shuffler::hold_back(const Arrival& message) {
  if (is_releasing_) return false;
  if (!held_.contains(message.from)) {
    const MatchEntry* receive = rank_.posted_receives.find_receive(label_of(message.envelope));
    if (receive == nullptr || receive->label.source != MPI_ANY_SOURCE) return false;
  }
  held_[message.from].push_back(UnexpectedMessage::copy_of(message, rank_.pool));
  begin_pause();
  return true;
}

void Shuffler::release() {
  std::vector<decltype(held_)::mapped_type*> senders;
  senders.reserve(held_.size());
  for (auto& [sender, messages] : held_) senders.push_back(&messages);
  is_releasing_ = true;
  while (!senders.empty()) {
    std::swap(senders[draw_below(senders.size())], senders.back());
    auto& messages = *senders.back();
    Receive::on_message(rank_, messages.front()->arrival);
    messages.pop_front();
    if (messages.empty()) senders.pop_back();
  }
  is_releasing_ = false;
  held_.clear();
}

Label Shuffler::choose_source(const Label& wanted) {
  MatchQueue& queue = rank_.unexpected_messages;
  if (wanted.source != MPI_ANY_SOURCE || queue.find_message(wanted) == nullptr) return wanted;
  std::erase_if(promises_, [&](const Promise& each) { return promise_for(each.label) != each; });
  for (const auto& [label, serial] : promises_) {
    if (wanted.accepts(label)) return {wanted.context, label.source, wanted.tag};
  }

  sit_out_pause();
  std::vector<int> sources;
  const MatchEntry* entry = queue.find_message(wanted);
  for (int seen = 0; entry != nullptr && seen < most_messages_surveyed; ++seen) {
    if (wanted.accepts(entry->label)) sources.push_back(entry->label.source);
    entry = entry->next;
  }
  if (sources.empty()) return wanted;  // The message was cancelled meanwhile.
  std::sort(sources.begin(), sources.end());
  sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
  return {wanted.context, sources[draw_below(sources.size())], wanted.tag};
}

Shuffler::Promise Shuffler::promise_for(const Label& wanted) const {
  const MatchEntry* entry = rank_.unexpected_messages.find_message(wanted);
  if (entry == nullptr) return {};
  return {entry->label, static_cast<const UnexpectedMessage*>(entry)->arrival.envelope.extra};
}

void Shuffler::promise(const Label& chosen) {
  const Promise made = promise_for(chosen);
  if (made == Promise{}) return;  // Another thread took the message during the pause.
  if (std::find(promises_.begin(), promises_.end(), made) == promises_.end()) {
    promises_.push_back(made);
  }
}

int Shuffler::choose_request(int count, const std::function<bool(int)>& is_complete) {
  if (count > 1) sit_out_pause();
  std::vector<int> complete;
  for (int index = 0; index < count; ++index) {
    if (is_complete(index)) complete.push_back(index);
  }
  return complete[draw_below(complete.size())];
}

}  // namespace mpisim::checks
