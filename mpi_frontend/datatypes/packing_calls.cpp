#include <fmt/core.h>

#include <climits>

#include "calls/datatypes.hpp"
#include "mpi_frontend/datatypes/derived.hpp"
#include "mpi_frontend/datatypes/external32.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

struct PackedBuffer {
  const void* address;
  MPI_Aint size;
  const char* name;
};

/// Gives the place of the next `length` packed bytes, moves `position` past them, and pays for
/// them.
template <class Position>
std::byte* advance_over(Rank& rank, const PackedBuffer& buffer, Position& position, Bytes length) {
  check_nonnegative(position, "position");
  if (length > 0) {
    if (buffer.address == nullptr) {
      throw MpiError{MPI_ERR_BUFFER, fmt::format("{} is a null pointer", buffer.name)};
    }
    if (buffer.address == MPI_IN_PLACE) {
      throw MpiError{MPI_ERR_BUFFER, fmt::format("{} must not be MPI_IN_PLACE", buffer.name)};
    }
    if (position + length > static_cast<Bytes>(buffer.size)) {
      throw MpiError{MPI_ERR_TRUNCATE,
                     fmt::format("the data takes {} bytes from position {} on, but {} has only {}",
                                 length, position, buffer.name, buffer.size)};
    }
    rank.costs().charge_local_work(length);
  }
  return displace(buffer.address, std::exchange(position, position + length));
}

void check_representation(std::string_view datarep) {
  if (datarep == "external32") return;
  throw MpiError{MPI_ERR_UNSUPPORTED_DATAREP,
                 fmt::format(R"(datarep is "{}", but must be "external32")", datarep)};
}

}  // namespace

void calls::pack(Rank& rank, const TypedBuffer& inbuf, void* outbuf, int outsize, int& position,
                 Communicator&) {
  inbuf.pack(advance_over(rank, {outbuf, outsize, "outbuf"}, position, inbuf.size()));
}

void calls::unpack(Rank& rank, const void* inbuf, int insize, int& position,
                   const TypedBuffer& outbuf, Communicator&) {
  outbuf.unpack(
      {advance_over(rank, {inbuf, insize, "inbuf"}, position, outbuf.size()), outbuf.size()});
}

void calls::pack_size(Rank&, int incount, const Datatype& datatype, Communicator&, int& size) {
  const bool fits = incount == 0 || datatype.size() <= static_cast<Bytes>(INT_MAX / incount);
  size = fits ? static_cast<int>(incount * datatype.size()) : MPI_UNDEFINED;
}

void calls::pack_external(Rank& rank, std::string_view datarep, const TypedBuffer& inbuf,
                          void* outbuf, MPI_Aint outsize, MPI_Aint& position) {
  check_representation(datarep);
  check_nonnegative(outsize, "outsize");
  const Bytes length = inbuf.count * external_size(*inbuf.type);
  mpisim::pack_external(inbuf, advance_over(rank, {outbuf, outsize, "outbuf"}, position, length));
}

void calls::unpack_external(Rank& rank, std::string_view datarep, const void* inbuf,
                            MPI_Aint insize, MPI_Aint& position, const TypedBuffer& outbuf) {
  check_representation(datarep);
  check_nonnegative(insize, "insize");
  const Bytes length = outbuf.count * external_size(*outbuf.type);
  mpisim::unpack_external(advance_over(rank, {inbuf, insize, "inbuf"}, position, length), outbuf);
}

void calls::pack_external_size(Rank&, std::string_view datarep, int incount,
                               const Datatype& datatype, MPI_Aint& size) {
  check_representation(datarep);
  size = checked_product(incount, external_size(datatype));
}

}  // namespace mpisim
