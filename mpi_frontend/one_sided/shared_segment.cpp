#include "mpi_frontend/one_sided/shared_segment.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "mpi_frontend/collectives/node_layout.hpp"
#include "mpi_frontend/collectives/plain_data.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {
namespace {

/// What each rank tells the others.
struct Wish {
  MPI_Aint size;
  MPI_Aint unit;
  pid_t process;
  int allows_gaps;
};

/// What the first rank has made: an address in its process, and its descriptor of the memory.
struct Offer {
  std::byte* address;
  pid_t process;
  int file;
};

/// More than any address space, and small enough that sums do not overflow.
constexpr Bytes impossible_size = Bytes{1} << 60;

void check_one_node(Rank& rank, Communicator& comm) {
  const int nodes = NodeLayout::of(comm, rank.transport()).nodes();
  if (nodes == 1) return;
  throw MpiError{MPI_ERR_RMA_SHARED,
                 fmt::format("the ranks of comm are on {} nodes, and so cannot share memory: get "
                             "comm from MPI_Comm_split_type with MPI_COMM_TYPE_SHARED",
                             nodes)};
}

}  // namespace

SharedSegment::SharedSegment(Rank& rank, Communicator& comm, const WindowMemory& own,
                             bool allows_gaps) {
  check_one_node(rank, comm);
  const Wish wish{own.size, own.unit, getpid(), allows_gaps};
  std::vector<Wish> wishes(comm.size());
  allgather(rank, comm, std::as_bytes(std::span(&wish, 1)),
            std::as_writable_bytes(std::span(wishes)));

  const Bytes page = sysconf(_SC_PAGESIZE);
  const Bytes step = std::ranges::all_of(wishes, &Wish::allows_gaps) ? page : 1;
  const auto room_for = [&](const Wish& each) { return (each.size + step - 1) / step * step; };
  Bytes size = page;
  for (const Wish& each : wishes) size = std::min(size + room_for(each), impossible_size);

  const auto is_here = [&](const Wish& each) { return each.process == wish.process; };
  std::byte* next = share(rank, comm, size, std::ranges::all_of(wishes, is_here));
  is_locked_ = reinterpret_cast<std::atomic_flag*>(next);
  next += page;
  parts_.reserve(wishes.size());
  for (const Wish& each : wishes) {
    parts_.push_back({next, each.size, each.unit});
    next += room_for(each);
  }
}

// The messages are the same in one process and in many, so that both isolations give one time.
std::byte* SharedSegment::share(Rank& rank, Communicator& comm, Bytes size, bool in_one_process) {
  Descriptor file;
  int failure = 0;
  if (comm.rank == 0) {
    if (!in_one_process) file = Descriptor(memfd_create("mpisim-window", MFD_CLOEXEC));
    const bool is_made = in_one_process || (file.is_open() && ftruncate(file.number(), size) == 0);
    if (!is_made || !map(file, size)) failure = errno;
  }
  Offer offer{mapping_.get(), getpid(), file.number()};
  broadcast(rank, comm, std::as_writable_bytes(std::span(&offer, 1)), 0);
  if (comm.rank != 0 && !in_one_process && offer.address != nullptr) {
    const std::string path = fmt::format("/proc/{}/fd/{}", offer.process, offer.file);
    file = Descriptor(open(path.c_str(), O_RDWR | O_CLOEXEC));
    if (!file.is_open() || !map(file, size)) failure = errno;
  }
  // This also keeps the first rank's descriptor open until all have used it.
  allreduce(rank, comm, &failure, 1, MPI_INT, MPI_MAX);
  if (failure == 0) return in_one_process ? offer.address : mapping_.get();
  throw MpiError{failure == ENOMEM ? MPI_ERR_NO_MEM : MPI_ERR_RMA_SHARED,
                 fmt::format("{} bytes could not be shared: {}", size, std::strerror(failure))};
}

bool SharedSegment::map(const Descriptor& file, Bytes size) {
  const int flags = file.is_open() ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS;
  void* address = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, file.number(), 0);
  if (address == MAP_FAILED) return false;
  mapping_ = {static_cast<std::byte*>(address), Unmap{size}};
  return true;
}

void SharedSegment::Unmap::operator()(std::byte* address) const { munmap(address, size); }

void SharedSegment::lock() {
  while (is_locked_->test_and_set(std::memory_order_acquire)) sched_yield();
}

void SharedSegment::unlock() { is_locked_->clear(std::memory_order_release); }

}  // namespace mpisim
