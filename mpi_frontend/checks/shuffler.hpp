#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "mpi_frontend/messaging/completion.hpp"
#include "mpi_frontend/objects/unexpected_message.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim::checks {

/// Varies the choices that MPI leaves open. It does only what a slow network or a slow rank could
/// do: it waits a while for rivals of the first candidate, and then draws among the senders. Each
/// sender's messages keep their order, and each wait ends by itself, so every outcome is legal.
class Shuffler final : Completion {
 public:
  Shuffler(Rank& rank, std::uint32_t seed);

  /// Takes a message that a posted wildcard receive would get, or one that must not overtake such.
  bool hold_back(const Arrival& message);
  /// Hands in all that is held.
  void release();

  /// Gives `wanted`, but with the source of one of the messages that it accepts, if there are any.
  Label choose_source(const Label& wanted);
  /// Makes later wildcards that accept it choose the message that a probe for `chosen` finds.
  void promise(const Label& chosen);

  int choose_request(int count, const std::function<bool(int)>& is_complete);

 private:
  struct Promise {
    Label label;
    int serial = 0;

    bool operator==(const Promise&) const = default;
  };

  std::size_t draw_below(std::size_t limit);
  void begin_pause();
  void sit_out_pause();
  void on_completion(Rank& rank) override;
  /// For the oldest message that `wanted` accepts. Its serial number is 0 if there is none.
  Promise promise_for(const Label& wanted) const;

  Rank& rank_;
  std::uint64_t random_state_;
  bool is_pausing_ = false;
  bool is_releasing_ = false;
  std::uint64_t pauses_ended_ = 0;
  std::map<RankId, std::deque<std::unique_ptr<UnexpectedMessage>>> held_;
  std::vector<Promise> promises_;
};

}  // namespace mpisim::checks
