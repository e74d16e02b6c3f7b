// The MPI:: classes, in C++98. It covers each rule of the generator and each call written by hand.
#include <mpi.h>

#include <cassert>
#include <complex>
#include <cstdio>
#include <cstring>

namespace {

MPI::Intracomm& world = MPI::COMM_WORLD;
int rank, ranks, next, previous;

void messages() {
  int received[2] = {-1, -1};
  MPI::Prequest receives[2] = {world.Recv_init(&received[0], 1, MPI::INT, previous, 0),
                               world.Recv_init(&received[1], 1, MPI::INT, previous, 1)};
  MPI::Prequest::Startall(2, receives);
  world.Send(&rank, 1, MPI::INT, next, 1);
  MPI::Status statuses[2];
  assert(MPI::Request::Waitany(2, receives, statuses[0]) == 1 && received[1] == previous);
  assert(statuses[0].Get_source() == previous && statuses[0].Get_count(MPI::BYTE) == 4);
  assert(!receives[0].Test());
  receives[0].Cancel();
  MPI::Request::Waitall(2, receives, statuses);
  assert(statuses[0].Is_cancelled() && !statuses[1].Is_cancelled());
  receives[0].Free();
  assert(receives[0] == MPI::REQUEST_NULL && receives[1] != MPI_REQUEST_NULL);

  char space[MPI::BSEND_OVERHEAD];
  void* detached = NULL;
  MPI::Attach_buffer(space, sizeof space);
  assert(MPI::Detach_buffer(detached) == sizeof space && detached == space);
}

void datatypes() {
  const int lengths[2] = {1, 2};
  const MPI::Aint places[2] = {0, 8};
  const MPI::Datatype types[2] = {MPI::INT, MPI::DOUBLE};
  MPI::Datatype record = MPI::Datatype::Create_struct(2, lengths, places, types);
  assert(record.Get_size() == 20 && record.Create_vector(3, 1, 2).Get_size() == 60);
  int integers[3];
  MPI::Aint addresses[2];
  MPI::Datatype parts[2];
  record.Get_contents(3, 2, 2, integers, addresses, parts);
  assert(parts[1] == MPI::DOUBLE && addresses[1] == 8);

  char name[MPI::MAX_OBJECT_NAME];
  int length = 0;
  MPI::BOOL.Get_name(name, length);
  assert(std::strcmp(name, "MPI::BOOL") == 0 && length == 9);

  char packed[8];
  int position = 0, copy = -1;
  MPI::INT.Pack(&rank, 1, packed, 8, position, world);
  position = 0;
  MPI::INT.Unpack(packed, 8, &copy, 1, position, world);
  assert(copy == rank && position == 4);
}

template <int factor>
void scaled_sum(const void* in, void* inout, int length, const MPI::Datatype& datatype) {
  assert(datatype == MPI::INT && length == 1);
  *static_cast<int*>(inout) += factor * *static_cast<const int*>(in);
}

void operations() {
  MPI::Op twice, thrice;
  twice.Init(scaled_sum<2>, false);
  thrice.Init(scaled_sum<3>, true);
  int one = 1, sum = 0;
  twice.Reduce_local(&one, &sum, 1, MPI::INT);
  thrice.Reduce_local(&one, &sum, 1, MPI::INT);
  assert(sum == 5 && thrice.Is_commutative() && !twice.Is_commutative());
  std::complex<double> total(1, rank);
  world.Allreduce(MPI::IN_PLACE, &total, 1, MPI::DOUBLE_COMPLEX, MPI::SUM);
  assert(total == std::complex<double>(ranks, ranks * (ranks - 1) / 2));
}

int count_grids(const MPI::Comm& old, int, void* count, void* value, void* copy, bool& flag) {
  if (dynamic_cast<const MPI::Cartcomm*>(&old) != NULL) ++*static_cast<int*>(count);
  return MPI::Comm::DUP_FN(old, 0, NULL, value, copy, flag);
}

int count_deletions(MPI::Datatype&, int, void* count, void*) {
  ++*static_cast<int*>(count);
  return MPI::SUCCESS;
}

void topologies_and_attributes() {
  int dims[2] = {0, 1}, coords[2], grids = 0, deletions = 0;
  bool periods[2] = {false, true};
  MPI::Compute_dims(ranks, 2, dims);
  const MPI::Cartcomm grid = world.Create_cart(2, dims, periods, false);
  assert(grid.Sub(periods).Get_size() == 1);
  const int key = MPI::Comm::Create_keyval(count_grids, MPI_COMM_NULL_DELETE_FN, &grids);
  grid.Set_attr(key, dims);
  const MPI::Cartcomm& clone =
      dynamic_cast<MPI::Cartcomm&>(static_cast<const MPI::Comm&>(grid).Clone());
  periods[0] = true;
  clone.Get_topo(2, dims, periods, coords);
  void* value = NULL;
  assert(!periods[0] && periods[1] && clone.Get_attr(key, &value) && value == dims && grids == 1);
  assert(MPI::Comm::Compare(grid, clone) == MPI::CONGRUENT);
  assert(world.Split(MPI::UNDEFINED, 0) == MPI::COMM_NULL);

  int in = 0, out = 0;
  bool is_weighted = true;
  world.Dist_graph_create_adjacent(1, &previous, 1, &next, MPI::INFO_NULL, false)
      .Get_dist_neighbors_count(0, &in, &out, is_weighted);
  assert(in == 1 && !is_weighted);

  const int type_key = MPI::Datatype::Create_keyval(MPI::TYPE_DUP_FN, count_deletions, &deletions);
  MPI::FLOAT.Set_attr(type_key, &deletions);
  MPI::FLOAT.Dup().Free();
  MPI::FLOAT.Delete_attr(type_key);
  assert(deletions == 2);
}

int handled = 0;
void note_error(MPI::Comm& comm, int* code, ...) {
  if (comm == MPI::COMM_SELF) handled = MPI::Get_error_class(*code);
}

void errors() {
  MPI::Errhandler handler = MPI::Comm::Create_errhandler(note_error);
  MPI::COMM_SELF.Set_errhandler(handler);
  handler.Free();
  MPI::COMM_SELF.Send(&rank, 1, MPI::INT, 0, -5);
  assert(handled == MPI::ERR_TAG);

  world.Set_errhandler(MPI::ERRORS_THROW_EXCEPTIONS);
  const MPI::Intracomm copy = world.Dup();
  assert(copy.Get_errhandler() == MPI::ERRORS_THROW_EXCEPTIONS);
  try {
    copy.Send(&rank, 1, MPI::INT, ranks, 0);
  } catch (const MPI::Exception& error) {
    handled = error.Get_error_class();
    assert(std::strstr(error.Get_error_string(), "dest is") != NULL);
  }
  assert(handled == MPI::ERR_RANK);
}

template <int count>
void make_operations() {
  MPI::Op().Init(scaled_sum<count>, true);
  make_operations<count - 1>();
}

template <>
void make_operations<0>() {}

// Needs the handler that errors() left on the world.
void too_many_operations() {
  make_operations<64>();
  try {
    make_operations<65>();
    assert(false);
  } catch (const MPI::Exception& error) {
    assert(std::strstr(error.Get_error_string(), "at most 64") != NULL);
  }
}

int query(void*, MPI::Status& status) {
  status.Set_tag(12);
  return MPI::SUCCESS;
}

int release(void* is_free) {
  *static_cast<bool*>(is_free) = true;
  return MPI::SUCCESS;
}

void generalized_request() {
  bool is_free = false;
  MPI::Grequest request = MPI::Grequest::Start(query, release, NULL, &is_free);
  request.Complete();
  MPI::Status status;
  request.Wait(status);
  assert(status.Get_tag() == 12 && is_free);
}

void windows() {
  int* cell = static_cast<int*>(MPI::Alloc_mem(sizeof(int), MPI::INFO_NULL));
  MPI::Win win = MPI::Win::Create(cell, sizeof(int), 1, MPI::INFO_NULL, world);
  win.Fence(0);
  win.Put(&rank, 1, MPI::INT, next, 0, 1, MPI::INT);
  win.Fence(0);
  assert(*cell == previous);
  win.Free();
  MPI::Free_mem(cell);
}

void negate(void* user, MPI::Datatype&, int, void* file, MPI::Offset, void*) {
  *static_cast<int*>(file) = -*static_cast<int*>(user);
}

void extent_in_file(const MPI::Datatype&, MPI::Aint& extent, void*) { extent = sizeof(int); }

void files() {
  using namespace MPI;
  Register_datarep("negated", CONVERSION_FN_NULL, negate, extent_in_file, NULL);
  File file = File::Open(world, "data", MODE_CREATE | MODE_RDWR, INFO_NULL);
  file.Set_view(0, INT, INT, "negated", INFO_NULL);
  file.Seek(rank, MPI::SEEK_SET);
  file.Write(&ranks, 1, INT);
  file.Seek(-1, SEEK_CUR);
  int value = 0;
  file.Iread(&value, 1, INT).Wait();
  assert(value == -ranks && file.Get_position() == rank + 1);
  file.Close();

  std::FILE* plain = std::fopen("data", "r");
  assert(std::fseek(plain, 0, SEEK_END) == 0 && std::ftell(plain) == 4 * ranks);
  std::fclose(plain);
}

}  // namespace

int main(int argc, char** argv) {
  MPI::Init(argc, argv);
  rank = world.Get_rank();
  ranks = world.Get_size();
  next = (rank + 1) % ranks;
  previous = (rank + ranks - 1) % ranks;
  messages();
  datatypes();
  operations();
  topologies_and_attributes();
  generalized_request();
  windows();
  files();
  errors();
  too_many_operations();
  MPI::Finalize();
  if (rank == 0 && MPI::Is_finalized()) std::puts("passed");
}
