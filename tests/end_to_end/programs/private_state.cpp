// Each rank changes state that a process has to itself, lets the others do so, and prints it.
#include <getopt.h>
#include <mpi.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>

namespace {

int rank = -1;
int size = 0;
thread_local int per_thread = 100;
// Above every eager limit, so that its bytes are fetched while its owner is swapped out.
int large[20000];

void let_others_run() { MPI_Barrier(MPI_COMM_WORLD); }

struct Global {
  std::string text = std::string(40, 'x');
  Global() { std::puts("built"); }
  ~Global() { std::printf("%d destroyed %zu\n", rank, text.size()); }
} global;

void static_data() {
  static int received[std::size(large)];
  large[std::size(large) - 1] = rank;
  per_thread += rank;
  global.text.append(rank, 'y');
  MPI_Sendrecv(large, std::size(large), MPI_INT, (rank + 1) % size, 0, received,
               std::size(received), MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  std::printf("%d static %d %d\n", rank, received[std::size(received) - 1], per_thread);
}

void c_library() {
  std::string words = "a" + std::to_string(rank) + ",b" + std::to_string(rank);
  if (rank > 0) std::srand(rank + 1);
  srand48(rank);
  std::strtok(words.data(), ",");
  errno = 100 + rank;
  let_others_run();
  const int error = errno;
  const int drawn = std::rand();
  let_others_run();
  std::printf("%d libc %d %s %d %ld\n", rank, error, std::strtok(nullptr, ","), drawn, lrand48());
}

void options(int argc, char** argv) {
  const option words[] = {{"name", required_argument, nullptr, 'n'}, {}};
  std::printf("%d options", rank);
  for (int found; (found = getopt_long(argc, argv, "abn:", words, nullptr)) != -1;) {
    let_others_run();
    std::printf(" %c=%s", found, found == 'n' ? optarg : "");
  }
  for (int index = optind; index < argc; ++index) std::printf(" [%s]", argv[index]);
  std::puts("");
}

void exceptions() {
  try {
    try {
      throw std::runtime_error(std::to_string(rank));
    } catch (...) {
      let_others_run();
      throw;
    }
  } catch (const std::exception& error) {
    std::printf("%d exception %s\n", rank, error.what());
  }
}

void dates() {
  const std::time_t moment = std::time_t{366} * 86400 * rank;
  const std::tm* date = std::gmtime(&moment);
  let_others_run();
  std::printf("%d year %d\n", rank, date->tm_year);
}

// Left for exit() to flush.
void unclosed_file() {
  static char buffer[BUFSIZ];
  std::FILE* log = std::fopen("/dev/stdout", "a");
  std::setvbuf(log, buffer, _IOFBF, sizeof buffer);
  std::fprintf(log, "%d log\n", rank);
  let_others_run();
}

void closed_stream() {
  if (rank == 1) std::fclose(stderr);
  std::fprintf(stderr, "%d still has errors\n", rank);
}

void streams() {
  std::string first = "none";
  char second[16] = "none";
  std::cout << std::setprecision(rank + 2) << rank << " streams ";
  let_others_run();
  std::cin >> first;
  if (std::scanf("%15s", second) != 1) std::clearerr(stdin);
  std::cout << 3.14159265 << ' ' << first << ' ' << second << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  static_data();
  c_library();
  options(argc, argv);
  exceptions();
  dates();
  unclosed_file();
  closed_stream();
  streams();
  return std::atexit([] { MPI_Finalize(); });
}
