#include <doctest/doctest.h>

#include <numeric>
#include <vector>

#include "../solo_rank.hpp"

namespace {

constexpr auto with_errors_returned = SoloRank::Start::with_errors_returned;
constexpr mpisim::Peer protocols[] = {
    {.eager_limit = mpisim::unlimited_bytes},
    {.eager_limit = 0, .remote_access = true},
    {.eager_limit = 0, .remote_access = false},
};

std::vector<int> numbers(int count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

bool is_done(MPI_Request& request) {
  int flag = 0;
  CHECK(MPI_Test(&request, &flag, MPI_STATUS_IGNORE) == MPI_SUCCESS);
  return flag != 0;
}

bool was_cancelled(MPI_Request& request) {
  MPI_Status status;
  int flag = 0;
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  MPI_Test_cancelled(&status, &flag);
  return flag != 0;
}

int receive_ints(std::vector<int>& into, int tag) {
  return MPI_Recv(into.data(), static_cast<int>(into.size()), MPI_INT, 0, tag, MPI_COMM_WORLD,
                  MPI_STATUS_IGNORE);
}

MPI_Request start_synchronous(const std::vector<int>& data, int tag) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Issend(data.data(), static_cast<int>(data.size()), MPI_INT, 0, tag, MPI_COMM_WORLD, &request);
  return request;
}

}  // namespace

TEST_CASE("in every protocol, a synchronous send ends only once it is received") {
  for (const mpisim::Peer& peer : protocols) {
    for (const int count : {0, 3, 5000}) {
      const SoloRank rank(with_errors_returned, peer);
      const std::vector<int> sent = numbers(count);
      std::vector<int> received(count);
      MPI_Request send = start_synchronous(sent, 4);
      CHECK_FALSE(is_done(send));
      CHECK(receive_ints(received, 4) == MPI_SUCCESS);
      CHECK(is_done(send));
      CHECK(received == sent);
      CHECK(rank.local_work == 0);
    }
  }
}

TEST_CASE("in every protocol, truncation fills the buffer, is reported, and frees the sender") {
  for (const mpisim::Peer& peer : protocols) {
    const SoloRank rank(with_errors_returned, peer);
    const std::vector<int> sent = numbers(10);
    std::vector<int> received(4);
    MPI_Request send = start_synchronous(sent, 0);
    const int code = receive_ints(received, 0);
    CHECK(text_of(code) ==
          "MPI_Recv: the message from rank 0 has 40 bytes, but the buffer holds only 16 "
          "(MPI_ERR_TRUNCATE)");
    CHECK(received == numbers(4));
    CHECK(is_done(send));
  }
}

TEST_CASE("in every protocol, data with gaps is packed and unpacked at a cost") {
  for (const mpisim::Peer& peer : protocols) {
    const SoloRank rank(with_errors_returned, peer);
    MPI_Datatype every_other = MPI_DATATYPE_NULL;
    MPI_Type_vector(3, 1, 2, MPI_INT, &every_other);
    MPI_Type_commit(&every_other);
    std::vector<int> received(5);
    MPI_Sendrecv(numbers(5).data(), 1, every_other, 0, 0, received.data(), 1, every_other, 0, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    CHECK(received == std::vector{1, 0, 3, 0, 5});
    CHECK(rank.local_work == 6 * sizeof(int));
  }
}

TEST_CASE("in every protocol, a send can be cancelled until it is matched") {
  for (const mpisim::Peer& peer : protocols) {
    const SoloRank rank(with_errors_returned, peer);
    const std::vector<int> first{1};
    const std::vector<int> second{2};
    std::vector<int> received(1);
    MPI_Request withdrawn = start_synchronous(first, 0);
    MPI_Request kept = start_synchronous(second, 0);
    CHECK(was_cancelled(withdrawn));
    MPI_Request receive = MPI_REQUEST_NULL;
    MPI_Irecv(received.data(), 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &receive);
    CHECK_FALSE(was_cancelled(kept));
    CHECK_FALSE(was_cancelled(receive));
    CHECK(received == second);
  }
}

TEST_CASE("in every protocol, cancelling withdraws a standard or a buffered message") {
  for (const mpisim::Peer& peer : protocols) {
    const SoloRank rank(with_errors_returned, peer);
    const std::vector<int> sent = numbers(4);
    std::vector<char> room(sizeof(int) * sent.size() + MPI_BSEND_OVERHEAD);
    MPI_Buffer_attach(room.data(), static_cast<int>(room.size()));
    // The second buffered send fits only if the first has given its room back.
    for (const auto start : {MPI_Isend, MPI_Ibsend, MPI_Ibsend}) {
      MPI_Request send = MPI_REQUEST_NULL;
      CHECK(start(sent.data(), 4, MPI_INT, 0, 0, MPI_COMM_WORLD, &send) == MPI_SUCCESS);
      CHECK(was_cancelled(send));
      int is_there = 1;
      MPI_Iprobe(0, 0, MPI_COMM_WORLD, &is_there, MPI_STATUS_IGNORE);
      CHECK(is_there == 0);
    }
    CHECK(MPI_Finalize() == MPI_SUCCESS);
  }
}

TEST_CASE("a test polls once if it fails, and never if it succeeds") {
  const SoloRank rank;
  MPI_Request receive = MPI_REQUEST_NULL;
  MPI_Irecv(nullptr, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, &receive);
  CHECK_FALSE(is_done(receive));
  CHECK(rank.polls == 1);
  MPI_Send(nullptr, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
  CHECK(is_done(receive));
  CHECK(rank.polls == 1);
}

TEST_CASE("a deadlock names the call, the peer and the tag") {
  const SoloRank rank;
  SUBCASE("of a blocking call") {
    CHECK_THROWS_WITH(
        MPI_Probe(0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE),
        "deadlock: the only rank is blocked in MPI_Probe from rank 0, tag 7, on MPI_COMM_WORLD");
  }
  SUBCASE("of the first few requests") {
    std::vector<MPI_Request> requests(5);
    MPI_Comm_set_name(MPI_COMM_SELF, "mine");
    for (MPI_Request& request : requests) {
      MPI_Irecv(nullptr, 0, MPI_INT, MPI_ANY_SOURCE, 2, MPI_COMM_SELF, &request);
    }
    CHECK_THROWS_WITH(
        MPI_Waitall(5, requests.data(), MPI_STATUSES_IGNORE),
        doctest::Contains("MPI_Waitall for a receive from any rank, tag 2, on mine; "));
    CHECK_THROWS_WITH(MPI_Waitall(5, requests.data(), MPI_STATUSES_IGNORE),
                      doctest::Contains("; and 2 more"));
  }
}

TEST_CASE("freed generalized requests are each completed through their old handle") {
  const SoloRank rank;
  std::vector<int> times_freed(50);
  std::vector<MPI_Request> handles;
  const auto count_free = [](void* counter) {
    ++*static_cast<int*>(counter);
    return MPI_SUCCESS;
  };
  for (int& counter : times_freed) {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Grequest_start(nullptr, count_free, nullptr, &counter, &request);
    handles.push_back(request);
    MPI_Request_free(&request);
  }
  for (std::size_t index = 0; index < handles.size(); ++index) {
    CHECK(times_freed[index] == 0);
    CHECK(MPI_Grequest_complete(handles[index]) == MPI_SUCCESS);
    CHECK(times_freed[index] == 1);
  }
}
