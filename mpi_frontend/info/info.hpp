#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mpi_frontend/rank/rank.hpp"

namespace mpisim {

/// Keys and values, in the order in which the keys were first set.
class Info {
 public:
  struct Entry {
    std::string key;
    std::string value;
  };

  const std::vector<Entry>& entries() const { return entries_; }
  /// Null if the key is not set.
  const std::string* find(std::string_view key) const;
  void set(std::string_view key, std::string_view value);
  /// False if the key was not set.
  bool erase(std::string_view key);

 private:
  std::vector<Entry> entries_;
};

Info& find_info(Rank& rank, MPI_Info handle, const char* argument);
MPI_Info add_info(Rank& rank, Info info);

}  // namespace mpisim
