#include "simulator/diagnosis/finding_log.hpp"

#include <atomic>
#include <cstring>
#include <stdexcept>
#include <string_view>

#include "simulator/wire.hpp"

namespace mpisim {
namespace {

/// Pages that nothing is written to cost no memory.
constexpr Bytes log_capacity = 32 << 20;

enum class RecordKind : std::uint8_t { entry, further_rank };

struct FurtherRank {
  std::int16_t entry = 0;
  std::int16_t party = 0;
  int rank = 0;
};

struct RecordWriter {
  void write(const void* data, Bytes size) { bytes.append(static_cast<const char*>(data), size); }
  std::string bytes;
};

struct RecordReader {
  void read(void* data, Bytes size) {
    if (size > rest.size()) throw std::length_error("a record of the findings is cut short");
    rest.remove_prefix(rest.copy(static_cast<char*>(data), size));
  }
  std::string_view rest;
};

template <class Value>
std::string record_of(RecordKind kind, const Value& value) {
  RecordWriter writer;
  wire::put(writer, kind);
  wire::put(writer, value);
  return writer.bytes;
}

void read_record(RecordReader& reader, std::vector<FindingEntry>& entries) {
  if (wire::get<RecordKind>(reader) == RecordKind::entry) {
    return entries.push_back(wire::get<FindingEntry>(reader));
  }
  const auto further = wire::get<FurtherRank>(reader);
  entries.at(further.entry).parties.at(further.party).ranks.add(further.rank);
}

}  // namespace

struct FindingLog::Contents {
  std::atomic<Bytes> length;
  int entries;
  char records[log_capacity];
};

FindingLog::FindingLog() : memory_(sizeof(Contents)) {}
FindingLog::FindingLog(const std::string& path) : memory_(path, sizeof(Contents)) {}

int FindingLog::add(const FindingEntry& entry) {
  const bool fits = append(record_of(RecordKind::entry, entry), log_capacity);
  return fits ? memory_.as<Contents>()->entries++ : -1;
}

void FindingLog::add_rank(int entry, int party, int rank) {
  const FurtherRank further{static_cast<std::int16_t>(entry), static_cast<std::int16_t>(party),
                            rank};
  // A new entry says more than a further rank, so some room is kept for those.
  if (entry >= 0) append(record_of(RecordKind::further_rank, further), log_capacity / 4 * 3);
}

bool FindingLog::append(const std::string& record, Bytes limit) {
  Contents& contents = *memory_.as<Contents>();
  if (contents.length + record.size() > limit) return false;
  record.copy(contents.records + contents.length, record.size());
  contents.length += record.size();
  return true;
}

void FindingLog::read_into(std::vector<FindingEntry>& entries) {
  const Contents& contents = *memory_.as<Contents>();
  const Bytes length = std::min(contents.length.load(), log_capacity);
  if (length <= read_) return;
  RecordReader reader{{contents.records + read_, length - read_}};
  read_ = length;
  try {
    while (!reader.rest.empty()) read_record(reader, entries);
  } catch (const std::exception&) {
    read_ = log_capacity;  // A fiber's stray pointer has been here.
  }
  for (FindingEntry& entry : entries) {
    for (Party& party : entry.parties) party.ranks.sort();
  }
}

}  // namespace mpisim
