// How the ranks of a NativeWorld find each other.
#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdlib>

#include "mpi_frontend/native/host/host_facts.hpp"
#include "mpi_frontend/native/job/native_world.hpp"
#include "mpi_frontend/native/job/settings.hpp"
#include "mpi_frontend/native/native_module.hpp"
#include "support/input_error.hpp"

namespace mpisim {
namespace {

std::string key_of(const char* kind, RankId id) { return fmt::format("{}-{}", kind, id); }

Identity identity_from(PmiClient& pmi) {
  const auto first = static_cast<RankId>(pmi.welcome().number("world_first"));
  // A launcher says -1 for what it does not know.
  const auto program = static_cast<int>(pmi.ask(PmiLine("get_appnum")).number("appnum"));
  const auto universe = static_cast<int>(pmi.ask(PmiLine("get_universe_size")).number("size"));
  return {.id = first + pmi.rank(),
          .world_first = first,
          .world_size = pmi.size(),
          .program_number = std::max(program, 0),
          .universe_size = std::max(universe, pmi.size())};
}

Place own_place() {
  Place place{.kernel = kernel_identity(), .node = node_identity(), .cores = allowed_cores()};
  for (const Medium medium : all_media) {
    place.disables[static_cast<int>(medium)] = is_disabled(medium);
    most_eager_bytes(medium);  // A bad value is reported now, whether or not it will be used.
  }
  const bool wants_verbs = chosen_medium().value_or(Medium::verbs) == Medium::verbs;
  place.has_verbs = wants_verbs && !is_disabled(Medium::verbs) && UcxWorker::finds_verbs();
  return place;
}

std::chrono::nanoseconds calendar_time() {
  return std::chrono::system_clock::now().time_since_epoch();
}

NativeWorld* joined_world = nullptr;

/// The program's own exit handlers and destructors may still call MPI_Finalize. A handler that is
/// registered as late as this runs after them all.
[[gnu::destructor]] void watch_exit() {
  if (joined_world == nullptr) return;
  on_exit([](int status, void* /*argument*/) { joined_world->judge_exit(status); }, nullptr);
}

}  // namespace

NativeWorld::NativeWorld() : identity_(identity_from(pmi_)), transport_(identity_.id, *this) {
  try {
    identity_.checks.unbuffered = is_unbuffered();
    take_seat();
    transport_.reconsider_waiting();
    hand_out_card();
    const std::chrono::nanoseconds start(entry_of("card", 0).number("made"));
    job_start_ = std::chrono::steady_clock::now() - (calendar_time() - start);
  } catch (const InputError& error) {
    end_job(InputError::exit_status, error.what());
  } catch (const std::runtime_error& error) {
    fail(error.what());
  }
  identity_.has_global_clock = seat_.kernels == 1;
  meter_ = CallMeter();
}

void NativeWorld::take_seat() {
  pmi_.put(key_of("place", identity_.id), own_place().to_line().text());
  pmi_.barrier();
  if (pmi_.rank() == 0) seat_everyone();
  pmi_.barrier();
  seat_ = Seat::of_line(entry_of("seat", identity_.id));
  seat_.cores_of_kernel = cores_within_quota(seat_.cores_of_kernel);
}

/// If every rank read every place, starting would take time in the square of their number.
void NativeWorld::seat_everyone() {
  std::vector<Place> places;
  places.reserve(pmi_.size());
  for (int rank = 0; rank < pmi_.size(); ++rank) {
    places.push_back(Place::of_line(entry_of("place", identity_.world_first + rank)));
  }
  const std::vector<Seat> seats = assign_seats(places, chosen_medium());
  for (int rank = 0; rank < pmi_.size(); ++rank) {
    pmi_.put(key_of("seat", identity_.world_first + rank), seats[rank].to_line().text());
  }
  if (identity_.id == 0 && chosen_medium() == Medium::verbs &&
      seats[0].name_of_media() != "verbs") {
    fmt::print(stderr, "mpisim: warning: using tcp, since {}.\n",
               is_disabled(Medium::verbs) ? "MSMPI_DISABLE_ND disables verbs"
                                          : "not every rank has an adapter for verbs");
  }
}

void NativeWorld::hand_out_card() {
  PmiLine card("card");
  card.add("node", seat_.node).add("process", getpid());
  for (const Medium medium : all_media) {
    const bool is_needed =
        medium == seat_.between_nodes || (medium == seat_.within_nodes && seat_.has_neighbours);
    if (!is_needed) continue;
    card.add(facts_of(medium).name, transport_.open(medium, !seat_.between_nodes));
    if (medium != Medium::shm) continue;
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);  // Or Yama would keep peers from copying directly.
    if (!transport_.sleeps()) card.add("rings", transport_.open_rings(identity_));
  }
  pmi_.put(key_of("card", identity_.id), card.add("made", calendar_time().count()).text());
  pmi_.barrier();
}

PmiLine NativeWorld::entry_of(const char* kind, RankId id) {
  const std::optional<std::string> text = pmi_.get(key_of(kind, id));
  if (!text) throw std::runtime_error(fmt::format("rank {} has not called MPI_Init", id));
  return PmiLine::of_text(*text);
}

Route NativeWorld::route_to(RankId id) try {
  const PmiLine card = entry_of("card", id);
  const int node = static_cast<int>(card.number("node"));
  const std::optional<Medium> planned =
      node == seat_.node ? seat_.within_nodes : seat_.between_nodes;
  const Medium medium = planned.value_or(Medium::shm);  // A rank alone on its node, to itself.
  Route route{.peer = {.node = node,
                       .eager_limit = most_eager_bytes(medium) + 1,
                       .remote_access = medium == Medium::shm},
              .medium = medium,
              .address = card.bytes(facts_of(medium).name),
              .rings_key = card.bytes("rings"),
              .process = static_cast<pid_t>(card.number("process"))};
  if (id != identity_.id && route.address.empty()) {
    fail(fmt::format("a rank of another world does not use {}", facts_of(medium).name));
  }
  return route;
} catch (const std::runtime_error& error) {
  fail(error.what());
}

}  // namespace mpisim

mpisim::World* mpisim_native_world() {
  mpisim::joined_world = new mpisim::NativeWorld;
  return new mpisim::World(mpisim::joined_world->world());
}
