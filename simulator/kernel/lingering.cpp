#include "simulator/kernel/lingering.hpp"

namespace mpisim {

void Lingering::add(Mailbox& rank, Time patience, Cookie cookie) {
  Look& first = looks_.emplace_front(*this, rank, patience, cookie);
  first.place = looks_.begin();
  schedule(first, std::chrono::microseconds(1));
}

void Lingering::schedule(Look& look, Time after_start) {
  events_.schedule(look.start + std::min(after_start, look.patience), look.rank.next_precedence(),
                   look);
}

void Lingering::look(Look& look, Time now) {
  const bool others_go_on = events_.size() > count_polls_() + looks_.size() - 1;
  const Time waited = now - look.start;
  if (others_go_on && waited < look.patience) return schedule(look, 2 * waited);
  courier_.complete(look.rank, look.cookie, now);
  looks_.erase(look.place);
}

}  // namespace mpisim
