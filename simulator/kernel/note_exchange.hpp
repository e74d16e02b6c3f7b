#pragma once

#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "mpi_frontend/world/backchannel.hpp"

namespace mpisim {

/// Keeps the notes of the Backchannel, without reading them.
class NoteExchange {
 public:
  void send(RankId to, const std::string& note) { inboxes_[to].push_back(note); }
  std::vector<std::string> take(RankId by);
  std::vector<std::string> meet(const Meeting& meeting, const std::string& note);

 private:
  struct OpenMeeting {
    int parties_come = 0;
    std::vector<std::string> notes;
  };

  std::unordered_map<RankId, std::vector<std::string>> inboxes_;
  std::map<std::tuple<std::uint64_t, RankId, std::uint64_t>, OpenMeeting> meetings_;
};

}  // namespace mpisim
