#include "mpi_frontend/io/data_movement.hpp"

#include "mpi_frontend/datatypes/derived.hpp"
#include "mpi_frontend/datatypes/walk.hpp"
#include "mpi_frontend/io/stored_types.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {
namespace {

/// Scattered data is packed this much at a time.
constexpr Bytes file_staging_size = Bytes{1} << 20;

const DataRepresentation* converter_of(const View& view, Direction direction) {
  const DataRepresentation* representation = view.representation();
  return representation != nullptr && representation->converts(direction) ? representation
                                                                          : nullptr;
}

/// How many basic elements of `data` are whole within the first `size` stored bytes.
Count elements_stored_in(Bytes size, const TypedBuffer& data, const DataRepresentation& converter) {
  Count elements = 0;
  for_each_basic_block(*data.type, data.count, [&](const Block& block) {
    if (size == 0) return;
    const Bytes each = converter.size_in_file(*block.type);
    const Count count = std::min<Count>(block.count, size / each);
    elements += count;
    size = count < block.count ? 0 : size - count * each;
  });
  return elements;
}

class DataMover {
 public:
  DataMover(Rank& rank, DiskFile& disk, const View& view, MPI_Offset offset,
            const TypedBuffer& data)
      : rank_(rank), disk_(disk), view_(view), position_(view.position_of(offset)), data_(data) {}

  Moved read() {
    if (const auto* converter = converter_of(view_, Direction::read)) return decode(*converter);
    rank_.costs().catch_up();
    const Bytes size =
        data_.is_contiguous() ? view_.read(disk_, position_, data_.bytes()) : read_scattered();
    return {size, size};
  }

  Moved write() {
    if (const auto* converter = converter_of(view_, Direction::write)) return encode(*converter);
    rank_.costs().catch_up();
    if (data_.is_contiguous()) {
      view_.write(disk_, position_, data_.bytes());
    } else {
      write_scattered();
    }
    return {data_.size(), data_.size()};
  }

 private:
  Bytes read_scattered() {
    std::vector<std::byte> staging(std::min(data_.size(), file_staging_size));
    Bytes done = 0;
    while (done < data_.size()) {
      const std::span part(staging.data(), std::min(staging.size(), data_.size() - done));
      const Bytes found = view_.read(disk_, position_ + done, part);
      data_.unpack_part(done, part.first(found));
      done += found;
      if (found < part.size()) break;
    }
    rank_.costs().charge_local_work(done);
    return done;
  }

  void write_scattered() {
    std::vector<std::byte> staging(std::min(data_.size(), file_staging_size));
    for (Bytes done = 0; done < data_.size(); done += staging.size()) {
      const std::span part(staging.data(), std::min(staging.size(), data_.size() - done));
      data_.pack_part(done, part);
      view_.write(disk_, position_ + done, part);
    }
    rank_.costs().charge_local_work(data_.size());
  }

  Moved decode(const DataRepresentation& converter) {
    std::vector<std::byte> stored(size_in_view(view_, Direction::read, data_));
    rank_.costs().catch_up();
    const Bytes found = view_.read(disk_, position_, stored);
    const Count elements = found == stored.size() ? data_.count * data_.type->measures().elements
                                                  : elements_stored_in(found, data_, converter);
    converter.decode(rank_, stored.data(), data_, elements);
    const Bytes size = size_of_elements(*data_.type, elements);
    rank_.costs().charge_local_work(size);
    return {size, found};
  }

  Moved encode(const DataRepresentation& converter) {
    std::vector<std::byte> stored(size_in_view(view_, Direction::write, data_));
    converter.encode(rank_, data_, stored.data());
    rank_.costs().charge_local_work(data_.size());
    rank_.costs().catch_up();
    view_.write(disk_, position_, stored);
    return {data_.size(), stored.size()};
  }

  Rank& rank_;
  DiskFile& disk_;
  const View& view_;
  Bytes position_;
  const TypedBuffer& data_;
};

}  // namespace

Bytes size_in_view(const View& view, Direction direction, const TypedBuffer& data) {
  const DatatypeRef stored = stored_type(*data.type, converter_of(view, direction));
  return checked_product(data.count, stored->size());
}

Moved move_data(Rank& rank, DiskFile& disk, const View& view, MPI_Offset offset,
                Direction direction, const TypedBuffer& data) {
  DataMover mover(rank, disk, view, offset, data);
  return direction == Direction::read ? mover.read() : mover.write();
}

}  // namespace mpisim
