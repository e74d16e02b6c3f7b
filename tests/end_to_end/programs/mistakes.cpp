// Makes the mistake that its first argument names, through the C++ bindings.
#include <mpi.h>

#include <stdexcept>
#include <string>

namespace solver {

void receive(const MPI::Comm& comm) {
  int value = 0;
  comm.Recv(&value, 1, MPI::INT, 1 - comm.Get_rank(), 0);  // receive
}

void check(int rank) {
  if (rank == 1) throw std::runtime_error("no convergence");  // throw
}

}  // namespace solver

int main(int argc, char** argv) {
  MPI::Init(argc, argv);
  const std::string mode = argv[1];
  if (mode == "receive") solver::receive(MPI::COMM_WORLD);
  if (mode == "throw") solver::check(MPI::COMM_WORLD.Get_rank());  // main
  MPI::Finalize();
}
