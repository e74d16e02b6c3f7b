#include "driver/communicators.h"

#include "driver/case.h"
#include "driver/expect.h"

static Members whole_world(void) { return (Members){0, 1, here.world_size}; }

static Communicator make_world(void) { return (Communicator){MPI_COMM_WORLD, whole_world()}; }

static Communicator make_self(void) {
  return (Communicator){MPI_COMM_SELF, {here.world_rank, 1, 1}};
}

static Communicator make_duplicate(void) {
  Communicator made = {.local = whole_world()};
  MPI_Comm_dup(MPI_COMM_WORLD, &made.comm);
  return made;
}

static Communicator make_reversed(void) {
  Communicator made = {.local = {here.world_size - 1, -1, here.world_size}};
  MPI_Comm_split(MPI_COMM_WORLD, 0, -here.world_rank, &made.comm);
  return made;
}

// The even ranks and the odd ranks.
static Communicator make_split(void) {
  int parity = here.world_rank % 2;
  Communicator made = {.local = {parity, 2, (here.world_size + 1 - parity) / 2}};
  MPI_Comm_split(MPI_COMM_WORLD, parity, 0, &made.comm);
  return made;
}

static Communicator make_cartesian(void) {
  Communicator made = {.local = whole_world()};
  int dimensions[2] = {0, 0};
  MPI_Dims_create(here.world_size, 2, dimensions);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dimensions, INTS(true, false), false, &made.comm);
  return made;
}

// Each node is joined to its mirror image.
static Communicator make_graph(void) {
  Communicator made = {.local = whole_world()};
  int ends[here.world_size];
  int edges[here.world_size];
  for (int node = 0; node < here.world_size; ++node) {
    ends[node] = node + 1;
    edges[node] = here.world_size - 1 - node;
  }
  MPI_Graph_create(MPI_COMM_WORLD, here.world_size, ends, edges, false, &made.comm);
  return made;
}

static int lower_half(void) { return here.world_size / 2; }

// The lower half of the world faces the upper half.
static Communicator make_inter(void) {
  Members lower = {0, 1, lower_half()};
  Members upper = {lower_half(), 1, here.world_size - lower_half()};
  bool is_upper = here.world_rank >= lower_half();
  Communicator made = {.local = is_upper ? upper : lower, .remote = is_upper ? lower : upper};
  MPI_Comm half;
  MPI_Comm_split(MPI_COMM_WORLD, is_upper, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, made.remote.first, 99, &made.comm);
  MPI_Comm_free(&half);
  return made;
}

// The upper half, and then the lower one.
static Communicator make_merged(void) {
  Communicator made = {.local = {lower_half(), 1, here.world_size}};
  Communicator halves = make_inter();
  MPI_Intercomm_merge(halves.comm, here.world_rank < lower_half(), &made.comm);
  free_communicator(&halves);
  return made;
}

const CommunicatorKind communicator_kinds[] = {
    {"world", make_world},         {"self", make_self},
    {"duplicate", make_duplicate}, {"reversed", make_reversed},
    {"split", make_split},         {"cartesian", make_cartesian},
    {"graph", make_graph},         {"inter", make_inter, .is_inter = true},
    {"merged", make_merged},
};
const int communicator_kind_count = LENGTH(communicator_kinds);

bool kind_suits(const CommunicatorKind* kind, Suits suits) {
  switch (suits) {
    case WORLD_ONLY:
      return kind->create == make_world;
    case INTRA:
      return !kind->is_inter;
    case INTER:
      return kind->is_inter;
    default:
      return true;
  }
}

static const int* list_members(Members members) {
  int* list = scratch(members.size * sizeof(int));
  for (int i = 0; i < members.size; ++i) {
    list[i] = (members.first + i * members.step) % here.world_size;
  }
  return list;
}

static void choose_neighbours(void) {
  int ring = here.size < here.peers ? here.size : here.peers;
  here.next = here.rank < ring ? (here.rank + 1) % ring : MPI_PROC_NULL;
  here.previous = here.rank < ring ? (here.rank + ring - 1) % ring : MPI_PROC_NULL;
}

static void choose_root(void) {
  bool is_lower_group = here.members[0] < here.peer_members[0];
  bool faces_root = !here.is_inter || is_lower_group == here.variant % 2;
  int turn = here.variant / 2;
  here.is_leaf = faces_root;
  if (faces_root) {
    here.root = turn % here.peers;
    here.is_root = !here.is_inter && here.rank == here.root;
  } else {
    here.is_root = here.rank == turn % here.size;
    here.root = here.is_root ? MPI_ROOT : MPI_PROC_NULL;
  }
}

void enter_communicator(const Communicator* communicator) {
  here.comm = communicator->comm;
  here.is_inter = communicator->remote.size > 0;
  here.size = communicator->local.size;
  here.members = list_members(communicator->local);
  here.peers = here.is_inter ? communicator->remote.size : here.size;
  here.peer_members = here.is_inter ? list_members(communicator->remote) : here.members;
  here.rank = 0;
  while (here.members[here.rank] != here.world_rank) ++here.rank;
  choose_neighbours();
  choose_root();
}

void free_communicator(Communicator* communicator) {
  if (communicator->comm == MPI_COMM_WORLD || communicator->comm == MPI_COMM_SELF) return;
  MPI_Comm_free(&communicator->comm);
}
