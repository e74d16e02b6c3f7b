// Ranks 0 and 1 join over a Unix socket, which is theirs again afterwards.
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "communicator/peers.h"
#include "driver/folder.h"

// Rank 1 connects while rank 0 waits inside MPI, so that neither blocks in the system.
static int connect_first_two_ranks(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  EXPECT(snprintf(address.sun_path, sizeof address.sun_path, "%s", temporary_path("socket")) <
         (int)sizeof address.sun_path);
  int own = socket(AF_UNIX, SOCK_STREAM, 0);
  if (here.rank == 1) {
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, here.comm, MPI_STATUS_IGNORE);
    EXPECT_EQUAL(connect(own, (struct sockaddr*)&address, sizeof address), 0);
    MPI_Send(NULL, 0, MPI_INT, 0, 0, here.comm);
    return own;
  }
  EXPECT_EQUAL(bind(own, (struct sockaddr*)&address, sizeof address), 0);
  EXPECT_EQUAL(listen(own, 1), 0);
  MPI_Sendrecv(NULL, 0, MPI_INT, 1, 0, NULL, 0, MPI_INT, 1, 0, here.comm, MPI_STATUS_IGNORE);
  int accepted = checks_failed() ? -1 : accept(own, NULL, NULL);
  close(own);
  unlink(address.sun_path);
  return accepted;
}

TEST(join, .on = WORLD_ONLY) {
  if (here.rank > 1) return;
  int other = 1 - here.rank;
  int connection = connect_first_two_ranks();
  MPI_Comm pair;
  MPI_Comm_join(connection, &pair);
  EXPECT_EQUAL(write(connection, &here.rank, sizeof here.rank), sizeof here.rank);
  EXPECT_PEERS(pair, ((RankList){&other, 1}));

  int heard = UNSET;
  EXPECT_EQUAL(read(connection, &heard, sizeof heard), sizeof heard);
  EXPECT_EQUAL(heard, other);
  close(connection);
}
