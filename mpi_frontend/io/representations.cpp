#include "mpi_frontend/io/representations.hpp"

#include <fmt/core.h>

#include <climits>
#include <map>

#include "calls/files.hpp"
#include "mpi_frontend/datatypes/external32.hpp"
#include "mpi_frontend/datatypes/walk.hpp"
#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {
namespace {

class External32 final : public DataRepresentation {
 public:
  Bytes size_in_file(const Datatype& basic) const override { return external_size(basic); }

  void encode(Rank&, const TypedBuffer& data, std::byte* into) const override {
    pack_external(data, into);
  }

  void decode(Rank&, std::byte* stored, const TypedBuffer& data, Count elements) const override {
    for_each_basic_block(*data.type, data.count, [&](const Block& block) {
      const Count count = std::min(block.count, elements);
      unpack_external(stored, {displace(data.address, block.displacement), count, block.type});
      stored += count * external_size(*block.type);
      elements -= count;
    });
  }
};

void check_conversion(int code, const char* function) {
  if (code == MPI_SUCCESS) return;
  throw MpiError{MPI_ERR_CONVERSION, fmt::format("{} returned {}", function, code)};
}

class UserRepresentation final : public DataRepresentation {
 public:
  explicit UserRepresentation(RepresentationCallbacks callbacks)
      : callbacks_(std::move(callbacks)) {}

  Bytes size_in_file(const Datatype& basic) const override {
    MPI_Aint extent = 0;
    check_conversion(callbacks_.extent(basic.predefined()->handle, extent), "dtype_file_extent_fn");
    if (extent > 0) return extent;
    throw MpiError{MPI_ERR_CONVERSION, fmt::format("dtype_file_extent_fn gave {} an extent of {}",
                                                   basic.predefined()->name, extent)};
  }

  bool converts(Direction direction) const override {
    return static_cast<bool>(direction == Direction::read ? callbacks_.read : callbacks_.write);
  }

  void encode(Rank& rank, const TypedBuffer& data, std::byte* into) const override {
    const Count elements = data.count * data.type->measures().elements;
    check_conversion(convert(rank, callbacks_.write, data, elements, into), "write_conversion_fn");
  }

  void decode(Rank& rank, std::byte* stored, const TypedBuffer& data,
              Count elements) const override {
    check_conversion(convert(rank, callbacks_.read, data, elements, stored), "read_conversion_fn");
  }

 private:
  static int convert(Rank& rank, const RepresentationCallbacks::Converter& converter,
                     const TypedBuffer& data, Count elements, std::byte* stored) {
    if (elements == 0) return MPI_SUCCESS;
    if (elements > INT_MAX) {
      throw MpiError{MPI_ERR_COUNT,
                     fmt::format("one call converts at most {} basic elements", INT_MAX)};
    }
    const Predefined* predefined = data.type->predefined();
    const MPI_Datatype handle =
        predefined != nullptr ? predefined->handle : rank.datatypes.add(*data.type);
    const int code =
        converter(displace(data.address, 0), handle, static_cast<int>(elements), stored, 0);
    if (rank.datatypes.find(handle) != nullptr) rank.datatypes.remove(handle);
    return code;
  }

  RepresentationCallbacks callbacks_;
};

struct KnownRepresentations : RankPart {
  KnownRepresentations() {
    by_name["native"] = nullptr;
    by_name["internal"] = nullptr;
    by_name["external32"] = std::make_unique<External32>();
  }

  std::map<std::string, std::unique_ptr<DataRepresentation>, std::less<>> by_name;
};

RepresentationCallbacks::Converter bind_converter(MPI_Datarep_conversion_function* function,
                                                  void* extra_state) {
  if (function == nullptr) return {};
  return [=](void* memory, MPI_Datatype datatype, int count, void* stored, MPI_Offset position) {
    return function(memory, datatype, count, stored, position, extra_state);
  };
}

}  // namespace

const DataRepresentation* find_representation(Rank& rank, std::string_view name) {
  const auto& known = rank.part<KnownRepresentations>().by_name;
  if (const auto found = known.find(name); found != known.end()) return found->second.get();
  std::string names;
  for (const auto& entry : known) names += (names.empty() ? "" : ", ") + entry.first;
  throw MpiError{MPI_ERR_UNSUPPORTED_DATAREP,
                 fmt::format("datarep is '{}', but must be one of {}", name, names)};
}

void register_representation(Rank& rank, std::string_view name, RepresentationCallbacks callbacks) {
  if (name.empty() || name.size() >= MPI_MAX_DATAREP_STRING) {
    throw MpiError{MPI_ERR_ARG, fmt::format("datarep has {} characters, but must have 1 to {}",
                                            name.size(), MPI_MAX_DATAREP_STRING - 1)};
  }
  auto made = std::make_unique<UserRepresentation>(std::move(callbacks));
  if (!rank.part<KnownRepresentations>().by_name.emplace(name, std::move(made)).second) {
    throw MpiError{MPI_ERR_DUP_DATAREP, fmt::format("datarep '{}' is already defined", name)};
  }
}

void calls::register_datarep(Rank& rank, std::string_view datarep,
                             MPI_Datarep_conversion_function* read_conversion_fn,
                             MPI_Datarep_conversion_function* write_conversion_fn,
                             MPI_Datarep_extent_function* dtype_file_extent_fn, void* extra_state) {
  const auto measure = [=](MPI_Datatype datatype, MPI_Aint& extent) {
    return dtype_file_extent_fn(datatype, &extent, extra_state);
  };
  register_representation(rank, datarep,
                          {bind_converter(read_conversion_fn, extra_state),
                           bind_converter(write_conversion_fn, extra_state), measure});
}

}  // namespace mpisim
