#pragma once

#include <array>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "mpi_frontend/world/transport.hpp"
#include "simulator/system/child_process.hpp"

namespace mpisim {

/// Passes the ranks' output on, with "[rank] " before each line. A thread does so while a rank
/// runs, since it could fill its pipe; `relay` after each turn keeps the order between ranks.
class OutputLabels {
 public:
  OutputLabels();
  /// Passes on what is left.
  ~OutputLabels();

  /// What the rank is to write to, in place of standard output and standard error.
  std::array<Descriptor, 2> open_streams(RankId id, int label);
  void relay(RankId id);

 private:
  struct Stream {
    Descriptor source;
    std::FILE* sink = nullptr;
    std::string label;
    std::string unfinished_line;
  };

  void watch();
  static void relay(Stream& stream);

  Descriptor ready_;
  Pipe stop_;
  std::mutex mutex_;
  std::map<RankId, std::array<Stream, 2>> streams_;
  std::thread watcher_;
};

}  // namespace mpisim
