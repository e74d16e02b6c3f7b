#include "mpi_frontend/fortran/section_arguments.hpp"

#include <mpi.h>

#include <vector>

#include "mpi_frontend/fortran/arguments.hpp"
#include "mpi_frontend/fortran/local_call.hpp"
#include "mpi_frontend/fortran/section_type.hpp"
#include "mpi_frontend/messaging/watcher.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim::fortran {

struct SectionCopy {
  ArraySection section;
  std::vector<std::byte> data;
  bool is_written;
};

namespace {

void write_back(const std::vector<SectionCopy>& copies) {
  for (const SectionCopy& copy : copies) {
    if (copy.is_written) copy.section.unpack(copy.data.data());
  }
}

/// Takes the place of a collective's request, to write the copies back when that completes.
class StagedRequest final : public Request, private RequestSet {
 public:
  StagedRequest(Rank& rank, std::unique_ptr<Request> inner, std::vector<SectionCopy> copies)
      : inner_(*inner), copies_(std::move(copies)) {
    made_by = inner->made_by;
    begin();
    adopt(rank, std::move(inner));
  }

  void cancel(Rank& rank) override { inner_.cancel(rank); }
  void report(Rank& rank, MPI_Status* status) override { inner_.report(rank, status); }
  void retire(Rank& rank) override { inner_.retire(rank); }
  bool delays_finalize() const override { return inner_.delays_finalize(); }
  std::string describe(Rank& rank) const override { return inner_.describe(rank); }

 private:
  void on_complete(Rank& rank, std::unique_ptr<Request> inner) override {
    // The program never sees the inner request, and so never concludes it.
    if (rank.watcher != nullptr) rank.watcher->on_request_free(*inner);
    completed_ = std::move(inner);
    write_back(copies_);
    complete(rank);
  }

  Request& inner_;
  std::unique_ptr<Request> completed_;
  std::vector<SectionCopy> copies_;
};

}  // namespace

struct SectionArguments::Temporaries {
  std::vector<MPI_Datatype> datatypes;
  std::vector<SectionCopy> copies;
};

SectionArguments::SectionArguments(const char* call, int owner) : call_(call), owner_(owner) {}

SectionArguments::~SectionArguments() {
  if (!temporaries_) return;
  write_back(temporaries_->copies);
  for (MPI_Datatype& datatype : temporaries_->datatypes) PMPI_Type_free(&datatype);
}

SectionArguments::Temporaries& SectionArguments::temporaries() {
  if (!temporaries_) temporaries_ = std::make_unique<Temporaries>();
  return *temporaries_;
}

void* SectionArguments::start_of(const ArraySection& section) { return c_buffer(section.start()); }

void* SectionArguments::whole(const ArraySection& section) {
  if (section.is_contiguous()) return start_of(section);
  error_ = as_local_call(call_, owner_, [](Rank&) {
    throw MpiError{MPI_ERR_BUFFER, "the memory is an array section with gaps"};
  });
  return nullptr;
}

SectionArguments::Typed SectionArguments::described(const ArraySection& section, int count,
                                                    MPI_Datatype datatype) {
  Typed buffer{start_of(section), count, datatype};
  if (section.is_contiguous() || count <= 0 || error_ != MPI_SUCCESS) return buffer;
  error_ = as_local_call(call_, owner_, [&](Rank& rank) {
    const Datatype& type = find_committed_datatype(rank, datatype, "datatype");
    if (type.size() == 0) return;
    buffer = {buffer.address, 1, rank.datatypes.add(type_in_section(section, count, type))};
    temporaries().datatypes.push_back(buffer.datatype);
  });
  return buffer;
}

void* SectionArguments::staged(const ArraySection& section, bool is_written) {
  if (section.is_contiguous()) return start_of(section);
  std::vector<SectionCopy>& copies = temporaries().copies;
  copies.push_back({section, std::vector<std::byte>(section.size()), is_written});
  // An output too, since the call need not write all of it.
  section.pack(copies.back().data.data());
  return copies.back().data.data();
}

void SectionArguments::hand_copies_to(MPI_Request request) {
  if (!temporaries_ || temporaries_->copies.empty()) return;
  as_local_call(call_, owner_, [&](Rank& rank) {
    std::unique_ptr<Request>& slot = rank.requests.get(request, "request");
    slot = rank.make_request<StagedRequest>(rank, std::move(slot),
                                            std::exchange(temporaries_->copies, {}));
  });
}

}  // namespace mpisim::fortran
