#include <doctest/doctest.h>

#include "../solo_rank.hpp"

extern "C" int MPI_Session_init();

TEST_CASE("an error names the call, the argument and the class") {
  const SoloRank rank;
  int value = 0;
  CHECK(text_of(MPI_Send(&value, 1, MPI_INT, 9, 0, MPI_COMM_WORLD)) ==
        "MPI_Send: dest is 9, but the ranks are 0 to 0 (MPI_ERR_RANK)");
  CHECK(text_of(MPI_Send(&value, -2, MPI_INT, 0, 0, MPI_COMM_WORLD)) ==
        "MPI_Send: count is -2, but must not be negative (MPI_ERR_COUNT)");
  CHECK(text_of(MPI_Ssend(nullptr, 1, MPI_INT, 0, 0, MPI_COMM_WORLD)) ==
        "MPI_Ssend: buf is a null pointer (MPI_ERR_BUFFER)");
  CHECK(text_of(MPI_Comm_rank(MPI_COMM_NULL, &value)) ==
        "MPI_Comm_rank: comm is MPI_COMM_NULL (MPI_ERR_COMM)");
  CHECK(text_of(MPI_Comm_rank(MPI_INT, &value)) ==
        "MPI_Comm_rank: comm is 0x4c000405, which is no valid communicator (MPI_ERR_COMM)");
  CHECK(text_of(MPI_Comm_size(MPI_COMM_WORLD, nullptr)) ==
        "MPI_Comm_size: size is a null pointer (MPI_ERR_ARG)");
  CHECK(text_of(MPI_Session_init()) ==
        "MPI_Session_init: mpisim does not implement this call (MPI_ERR_UNSUPPORTED_OPERATION)");
}

TEST_CASE("an old error keeps its class when its message is forgotten") {
  const SoloRank rank;
  const int oldest = MPI_Barrier(MPI_COMM_NULL);
  for (int later = 0; later < 1000; ++later) MPI_Comm_size(MPI_COMM_WORLD, nullptr);
  CHECK(class_of(oldest) == MPI_ERR_COMM);
  CHECK(text_of(oldest) == "Invalid communicator (MPI_ERR_COMM)");
}

TEST_CASE("a freed handle is refused, even once its slot is in use again") {
  const SoloRank rank;
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  const MPI_Comm stale = comm;
  MPI_Comm_free(&comm);
  CHECK(class_of(MPI_Barrier(stale)) == MPI_ERR_COMM);
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  CHECK(class_of(MPI_Barrier(stale)) == MPI_ERR_COMM);
  CHECK(MPI_Barrier(comm) == MPI_SUCCESS);
}

TEST_CASE("calls before MPI_Init and after MPI_Finalize are fatal") {
  const SoloRank rank(SoloRank::Start::before_init);
  CHECK_THROWS_WITH(MPI_Barrier(MPI_COMM_SELF),
                    "MPI_Barrier: called before MPI_Init (MPI_ERR_OTHER)");
  MPI_Init(nullptr, nullptr);
  CHECK_THROWS_WITH(MPI_Init(nullptr, nullptr), doctest::Contains("only once"));
  MPI_Finalize();
  CHECK_THROWS_WITH(MPI_Finalize(), "MPI_Finalize: called after MPI_Finalize (MPI_ERR_OTHER)");
}

TEST_CASE("a request's error goes to the handler of its communicator, even a freed one") {
  const SoloRank rank;
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_SELF, &comm);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(nullptr, 0, MPI_CHAR, 0, 0, comm, &request);
  MPI_Send("x", 1, MPI_CHAR, 0, 0, comm);
  MPI_Comm_free(&comm);
  CHECK_THROWS_WITH(MPI_Wait(&request, MPI_STATUS_IGNORE), doctest::Contains("MPI_ERR_TRUNCATE"));
}

TEST_CASE("the clock hears of calls that may wait, failed ones too, and not of local ones") {
  const SoloRank rank;
  int size = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Wtime();
  CHECK(rank.calls_entered == 0);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Barrier(MPI_COMM_NULL);
  CHECK(rank.calls_entered == 2);
  CHECK(rank.calls_left == 2);
}
