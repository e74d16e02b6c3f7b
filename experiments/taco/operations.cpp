// Times TACO's operations on a group of one member a node, and MPI's collectives beside them.
// Usage: operations ARITY|binomial [BYTES]. Each call carries BYTES down, and each result as many
// up.
#include <mpi.h>
#include <taco/taco.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

using taco::m2f;
using Data = std::vector<double>;

namespace {

constexpr int rounds = 4;
int chosen_arity = 2;

/// Only the node that makes a group asks its topology, so the arity need not travel.
struct ChosenTree : taco::KaryTree<2> {
  explicit ChosenTree(const taco::Layout& layout) : KaryTree(layout, chosen_arity) {}
};

class Probe : public taco::GroupMember<Probe> {
 public:
  using GroupMember::GroupMember;

  void note_time(const Data& /*data*/) { reached_ = MPI_Wtime(); }
  double reached() const { return reached_; }
  Data echo(const Data& data) const { return data; }

 private:
  double reached_ = 0;
};

struct Add {
  Data operator()(Data sum, const Data& more) const {
    for (std::size_t index = 0; index < sum.size(); ++index) sum[index] += more[index];
    return sum;
  }
};

void report(const char* operation, double seconds) {
  std::printf("%s took %.4f us\n", operation, seconds * 1e6);
}

/// For an operation that ends on node 0 only after all have taken part. The first is not timed.
template <class Operation>
double time_of(const Operation& operation) {
  operation();
  const double start = MPI_Wtime();
  for (int round = 0; round < rounds; ++round) operation();
  return (MPI_Wtime() - start) / rounds;
}

void time_mpi(Data data) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const auto count = static_cast<int>(data.size());
  Data results(data.size() * (rank == 0 ? size : 1));
  const auto broadcast = [&] { MPI_Bcast(data.data(), count, MPI_DOUBLE, 0, MPI_COMM_WORLD); };
  const double reducing = time_of([&] {
    broadcast();
    MPI_Reduce(data.data(), results.data(), count, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  });
  const double gathering = time_of([&] {
    broadcast();
    MPI_Gather(data.data(), count, MPI_DOUBLE, results.data(), count, MPI_DOUBLE, 0,
               MPI_COMM_WORLD);
  });
  const double start = MPI_Wtime();
  broadcast();
  const double reached = MPI_Wtime();
  double last_reached = 0;
  MPI_Reduce(&reached, &last_reached, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
  if (rank != 0) return;
  report("MPI_Bcast", last_reached - start);
  report("MPI_Bcast+MPI_Reduce", reducing);
  report("MPI_Bcast+MPI_Gather", gathering);
}

void time_taco(const taco::GroupPtr<Probe>& group, const Data& data) {
  // A map has taken until its last member runs, which only a global clock can tell.
  const double start = MPI_Wtime();
  group.map(m2f(&Probe::note_time, data));
  const auto later = [](double one, double other) { return std::max(one, other); };
  report("map", group.reduce(m2f(&Probe::reached), later) - start);

  std::vector<Data> results(group.size());
  report("step", time_of([&] { group.step(m2f(&Probe::note_time, data)); }));
  report("reduce", time_of([&] { group.reduce(m2f(&Probe::echo, data), Add()); }));
  report("gather", time_of([&] { group.gather(m2f(&Probe::echo, data), results); }));
}

}  // namespace

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  const std::string tree = argc > 1 ? argv[1] : "binomial";
  const Data data(argc > 2 ? std::stoul(argv[2]) / sizeof(double) : 1, 1.0);
  time_mpi(data);
  taco::init(argc, argv);
  if (tree == "binomial") {
    time_taco(taco::GroupOf<Probe, taco::BinomialTree>(taco::nodes()), data);
  } else {
    chosen_arity = std::stoi(tree);
    time_taco(taco::GroupOf<Probe, ChosenTree>(taco::nodes()), data);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "operations: %s\n", error.what());
  return 1;
}
