// spawning PATTERN [COUNT [KEY VALUE]...]: dynamic processes. Spawned ranks run the same pattern.
#include <arpa/inet.h>
#include <limits.h>
#include <mpi.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int rank, ranks;
static char** arguments;
static MPI_Comm parent;

static void print_error(int code) {
  char text[MPI_MAX_ERROR_STRING];
  int length;
  MPI_Error_string(code, text, &length);
  puts(text);
}

// Gives the other side, to parents and children alike. The key `chdir` moves the parents first.
static MPI_Comm family(void) {
  if (parent != MPI_COMM_NULL) return parent;
  MPI_Info info;
  MPI_Info_create(&info);
  const char* command = arguments[0];
  for (char** hint = arguments + 3; *hint != NULL; hint += 2) {
    if (strcmp(hint[0], "chdir") == 0 && chdir(hint[1]) != 0) exit(EXIT_FAILURE);
    if (strcmp(hint[0], "command") == 0) command = hint[1];
    MPI_Info_set(info, hint[0], hint[1]);
  }
  MPI_Comm children;
  int code = MPI_Comm_spawn(command, arguments + 1, atoi(arguments[2]), info, ranks - 1,
                            MPI_COMM_WORLD, &children, MPI_ERRCODES_IGNORE);
  if (code != MPI_SUCCESS) print_error(code);
  return children;
}

static void hosts(void) {
  char name[MPI_MAX_PROCESSOR_NAME];
  int length;
  MPI_Get_processor_name(name, &length);
  if (family() != MPI_COMM_NULL)
    printf("%s %s\n", parent == MPI_COMM_NULL ? "parent" : "child", name);
}

static void directory(void) {
  char path[PATH_MAX];
  if (family() == parent) puts(getcwd(path, sizeof path));
}

// The children would have exited, and could not answer the cancellation, had they not waited.
static void late_cancel(void) {
  MPI_Comm other = family();
  if (other == parent) return;
  MPI_Request request;
  MPI_Status status;
  int is_cancelled;
  sleep(1);
  MPI_Issend(NULL, 0, MPI_INT, 0, 0, other, &request);
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  MPI_Test_cancelled(&status, &is_cancelled);
  printf("cancelled %d\n", is_cancelled);
}

// Only the parents disconnect: the children just finalize.
static void generations(void) {
  for (int round = 0; parent == MPI_COMM_NULL && round < 3; ++round) {
    MPI_Comm children = family();
    MPI_Comm_disconnect(&children);
    puts("left");
  }
}

// Clients come from the last rank down. Rank 0 takes all but one, and then closes its port.
static void queue(void) {
  char port[MPI_MAX_PORT_NAME];
  MPI_Comm other;
  int client = rank;
  if (rank == 0) MPI_Open_port(MPI_INFO_NULL, port);
  MPI_Bcast(port, sizeof port, MPI_CHAR, 0, MPI_COMM_WORLD);
  usleep(10000 * (ranks - rank));
  if (rank > 0) {
    int code = MPI_Comm_connect(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &other);
    if (code != MPI_SUCCESS) {
      print_error(code);
      return;
    }
    MPI_Send(&client, 1, MPI_INT, 0, 0, other);
    return;
  }
  for (int taken = 0; taken < ranks - 2; ++taken) {
    MPI_Comm_accept(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &other);
    MPI_Recv(&client, 1, MPI_INT, 0, 0, other, MPI_STATUS_IGNORE);
    printf("%d\n", client);
  }
  fflush(stdout);
  MPI_Close_port(port);
}

// The client gives up while the server waits in a barrier, and is accepted at its second visit.
static void timeout(void) {
  char port[MPI_MAX_PORT_NAME];
  MPI_Comm other;
  MPI_Info info;
  MPI_Info_create(&info);
  MPI_Info_set(info, "timeout", arguments[2]);
  if (rank == 0) MPI_Open_port(MPI_INFO_NULL, port);
  MPI_Bcast(port, sizeof port, MPI_CHAR, 0, MPI_COMM_WORLD);
  if (rank == 1) {
    print_error(MPI_Comm_connect(port, info, 0, MPI_COMM_SELF, &other));
    printf("%.0f\n", MPI_Wtime());
  }
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0) {
    sleep(1);
    MPI_Comm_accept(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &other);
  } else {
    MPI_Info_set(info, "timeout", "5");
    if (MPI_Comm_connect(port, info, 0, MPI_COMM_SELF, &other) == MPI_SUCCESS) puts("connected");
  }
  MPI_Info_free(&info);
}

// What a program does to reach the socket of the rank that it will join.
static void addresses(void) {
  char name[MPI_MAX_PROCESSOR_NAME];
  int length;
  MPI_Get_processor_name(name, &length);
  MPI_Bcast(name, sizeof name, MPI_CHAR, ranks - 1, MPI_COMM_WORLD);
  puts(inet_ntoa(*(struct in_addr*)gethostbyname(name)->h_addr_list[0]));
  struct addrinfo* found;
  if (getaddrinfo(name, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found) != 0) return;
  puts(inet_ntoa(((struct sockaddr_in*)found->ai_addr)->sin_addr));
}

static void bad_socket(void) {
  MPI_Comm other;
  print_error(MPI_Comm_join(-1, &other));
}

static const struct {
  const char* name;
  void (*run)(void);
} patterns[] = {{"hosts", hosts},
                {"directory", directory},
                {"late_cancel", late_cancel},
                {"generations", generations},
                {"queue", queue},
                {"timeout", timeout},
                {"addresses", addresses},
                {"bad_socket", bad_socket}};

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  arguments = argv;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Comm_get_parent(&parent);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  for (size_t i = 0; i < sizeof patterns / sizeof *patterns; ++i) {
    if (strcmp(argv[1], patterns[i].name) == 0) patterns[i].run();
  }
  return MPI_Finalize();
}
