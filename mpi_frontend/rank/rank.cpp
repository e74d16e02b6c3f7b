#include "mpi_frontend/rank/rank.hpp"

#include <cassert>

#include "mpi_frontend/objects/unexpected_message.hpp"
#include "mpi_frontend/rank/error_codes.hpp"
#include "mpi_frontend/rank/observation.hpp"

namespace mpisim {

static_assert(sizeof(Rank) <= 528, "a million ranks share a process: put the state in a RankPart");

Rank::Rank() {
  world.retain();
  world.handle = MPI_COMM_WORLD;
  world.error_handler.predefined = no_handler_set;
}

Rank::~Rank() {
  while (MatchEntry* entry = unexpected_messages.entries().first()) {
    unexpected_messages.remove(*entry);
    delete static_cast<UnexpectedMessage*>(entry);
  }
}

void Rank::join(const World& below) {
  transport_ = &below.transport;
  job_ = &below.job;
  costs_ = &below.costs;
  clock_ = &below.clock;
  observer = below.observer;
  const Identity identity = job_->identity();
  world.context = make_context(identity.world_first, world_serial);
  world.group = Group({identity.world_first, identity.world_size});
  world.rank = identity.id - identity.world_first;
  phase = Phase::running;
  observe_communicator(*this, world,
                       identity.world_first == 0 ? "MPI_COMM_WORLD" : "spawned world");
}

Communicator& Rank::self() {
  if (!self_) {
    self_ = make_ref<Communicator>(make_context(id(), self_serial), Group({id(), 1}), 0);
    self_->handle = MPI_COMM_SELF;
    observe_communicator(*this, *self_, "MPI_COMM_SELF");
  }
  return *self_;
}

RankPart* Rank::find_part(const void* key) const {
  RankPart* part = parts_.get();
  while (part != nullptr && part->key_ != key) part = part->next_.get();
  return part;
}

RankPart& Rank::add_part(const void* key, std::unique_ptr<RankPart> part) {
  part->key_ = key;
  part->next_ = std::move(parts_);
  parts_ = std::move(part);
  return *parts_;
}

void Rank::offer_to_parts(const Arrival& packet) {
  for (RankPart* part = parts_.get(); part != nullptr; part = part->next_.get()) {
    if (part->on_packet(*this, packet)) return;
  }
  assert(!"a part must exist before peers can send it packets");
}

void Rank::finalize_parts() {
  for (RankPart* part = parts_.get(); part != nullptr; part = part->next_.get()) {
    part->finalize(*this);
  }
}

}  // namespace mpisim
