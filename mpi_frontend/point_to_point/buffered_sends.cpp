#include "mpi_frontend/point_to_point/buffered_sends.hpp"

#include <fmt/core.h>

#include "calls/point_to_point.hpp"
#include "mpi_frontend/messaging/progress.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

/// The program's buffer sets how much may be pending. The copies themselves are in our own memory,
/// so whatever fits by the standard's arithmetic fits, however the messages overtake each other.
class AttachedBuffer final : public RankPart, private RequestSet {
 public:
  void attach(void* address, int size) {
    if (size_ > 0) throw MpiError{MPI_ERR_BUFFER, "a buffer is already attached"};
    address_ = address;
    size_ = size;
  }

  void detach(Rank& rank, void*& address, int& size) {
    finalize(rank);
    address = std::exchange(address_, nullptr);
    size = static_cast<int>(std::exchange(size_, 0));
  }

  int send(Rank& rank, const TypedBuffer& data, const Endpoint& to) {
    const Bytes needed = data.size() + MPI_BSEND_OVERHEAD;
    if (!test_once(rank, [&] { return used_ + needed <= size_; })) {
      throw MpiError{
          .error_class = MPI_ERR_BUFFER,
          .message = fmt::format("the message needs {} bytes of the buffer from MPI_Buffer_attach, "
                                 "where {} of {} are free",
                                 needed, size_ - used_, size_),
          .site = Ref<ErrorSite>(to.comm),
          .cure =
              "First attach a buffer that holds all messages under way, with MPI_BSEND_OVERHEAD "
              "more bytes for each."};
    }
    auto request = rank.make_request<Send>(data, to, SendMode::buffered);
    request->copy_data_aside(rank);
    request->start(rank);
    used_ += needed;
    const int serial = request->serial();
    adopt(rank, std::move(request));
    return serial;
  }

  void finalize(Rank& rank) override {
    wait_until(
        rank, [&] { return empty(); }, [&] { return PendingList(rank, *this).text(); });
  }

 private:
  void on_complete(Rank&, std::unique_ptr<Request> request) override {
    used_ -= static_cast<Send&>(*request).size() + MPI_BSEND_OVERHEAD;
  }

  void* address_ = nullptr;
  Bytes size_ = 0;
  Bytes used_ = 0;
};

}  // namespace

int send_buffered(Rank& rank, const TypedBuffer& data, const Endpoint& to) {
  return to.peer == MPI_PROC_NULL ? 0 : rank.part<AttachedBuffer>().send(rank, data, to);
}

void calls::buffer_attach(Rank& rank, void* buffer, int size) {
  if (buffer == nullptr && size > 0) throw MpiError{MPI_ERR_BUFFER, "buffer is a null pointer"};
  if (buffer == MPI_IN_PLACE) throw MpiError{MPI_ERR_BUFFER, "buffer must not be MPI_IN_PLACE"};
  rank.part<AttachedBuffer>().attach(buffer, size);
}

void calls::buffer_detach(Rank& rank, void* buffer_addr, int& size) {
  if (buffer_addr == MPI_IN_PLACE) {
    throw MpiError{MPI_ERR_BUFFER, "buffer_addr must not be MPI_IN_PLACE"};
  }
  rank.part<AttachedBuffer>().detach(rank, *static_cast<void**>(buffer_addr), size);
}

}  // namespace mpisim
