#include "mpi_frontend/info/info.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calls/info.hpp"
#include "mpi_frontend/info/start_facts.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

struct InfoHandles : RankPart {
  HandleTable<std::unique_ptr<Info>, HandleKind::info> table;
  std::unique_ptr<Info> environment;
};

std::string_view checked_info_key(std::string_view key) {
  if (!key.empty() && key.size() <= MPI_MAX_INFO_KEY) return key;
  throw MpiError{MPI_ERR_INFO_KEY, fmt::format("key has {} characters, but must have 1 to {}",
                                               key.size(), MPI_MAX_INFO_KEY)};
}

}  // namespace

const std::string* Info::find(std::string_view key) const {
  const auto entry = std::ranges::find(entries_, key, &Entry::key);
  return entry != entries_.end() ? &entry->value : nullptr;
}

void Info::set(std::string_view key, std::string_view value) {
  const auto entry = std::ranges::find(entries_, key, &Entry::key);
  if (entry != entries_.end()) {
    entry->value = value;
  } else {
    entries_.push_back({std::string(key), std::string(value)});
  }
}

bool Info::erase(std::string_view key) {
  return std::erase_if(entries_, [&](const Entry& entry) { return entry.key == key; }) > 0;
}

Info& find_info(Rank& rank, MPI_Info handle, const char* argument) {
  auto& handles = rank.part<InfoHandles>();
  if (handle != MPI_INFO_ENV) return *handles.table.get(handle, argument);
  if (!handles.environment) handles.environment = std::make_unique<Info>(start_facts(rank));
  return *handles.environment;
}

MPI_Info add_info(Rank& rank, Info info) {
  return rank.part<InfoHandles>().table.add(std::make_unique<Info>(std::move(info)));
}

void calls::info_create(Rank& rank, MPI_Info& info) { info = add_info(rank, {}); }

void calls::info_dup(Rank& rank, Info& info, MPI_Info& newinfo) { newinfo = add_info(rank, info); }

void calls::info_free(Rank& rank, MPI_Info& info) {
  if (info == MPI_INFO_ENV) throw MpiError{MPI_ERR_INFO, "info is predefined, and cannot be freed"};
  find_info(rank, info, "info");
  rank.part<InfoHandles>().table.remove(std::exchange(info, MPI_INFO_NULL));
}

void calls::info_set(Rank&, Info& info, std::string_view key, std::string_view value) {
  if (value.size() > MPI_MAX_INFO_VAL) {
    throw MpiError{MPI_ERR_INFO_VALUE, fmt::format("value has {} characters, but may have only {}",
                                                   value.size(), MPI_MAX_INFO_VAL)};
  }
  info.set(checked_info_key(key), value);
}

void calls::info_delete(Rank&, Info& info, std::string_view key) {
  if (info.erase(checked_info_key(key))) return;
  throw MpiError{MPI_ERR_INFO_NOKEY, fmt::format("key '{}' is not set", key)};
}

void calls::info_get(Rank&, Info& info, std::string_view key, int valuelen, char* value,
                     int& flag) {
  const std::string* found = info.find(checked_info_key(key));
  flag = found != nullptr;
  // `valuelen` does not count the terminator.
  if (found != nullptr) store_string(*found, value, std::min(valuelen, MPI_MAX_INFO_VAL) + 1);
}

void calls::info_get_valuelen(Rank&, Info& info, std::string_view key, int& valuelen, int& flag) {
  const std::string* found = info.find(checked_info_key(key));
  flag = found != nullptr;
  if (found != nullptr) valuelen = static_cast<int>(found->size());
}

void calls::info_get_nkeys(Rank&, Info& info, int& nkeys) {
  nkeys = static_cast<int>(info.entries().size());
}

void calls::info_get_nthkey(Rank&, Info& info, int n, char* key) {
  if (n >= std::ssize(info.entries())) {
    reject_value(MPI_ERR_ARG, "n", n, fmt::format("there are {} keys", info.entries().size()));
  }
  store_string(info.entries()[n].key, key, MPI_MAX_INFO_KEY + 1);
}

}  // namespace mpisim
