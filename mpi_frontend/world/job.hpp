#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "mpi_frontend/world/check_settings.hpp"
#include "mpi_frontend/world/finding.hpp"
#include "mpi_frontend/world/transport.hpp"
#include "support/program.hpp"

namespace mpisim {

class Backchannel;

/// Who a rank is. Its MPI_COMM_WORLD is the `world_size` ids from `world_first` on.
struct Identity {
  RankId id = 0;
  RankId world_first = 0;
  int world_size = 1;
  int program_number = 0;        ///< MPI_APPNUM
  int universe_size = 1;         ///< MPI_UNIVERSE_SIZE
  bool has_global_clock = true;  ///< MPI_WTIME_IS_GLOBAL
  CheckSettings checks;
  std::uint32_t seed = 0;  ///< The job's.
};

struct SpawnRequest {
  Program program;
  std::string host;  ///< Empty: wherever a core is free.
};

struct SpawnResult {
  RankId world_first = 0;
  std::string failure;  ///< Why nothing was started; empty on success.
};

/// The exit status of a job that MPI_Abort ends. It has eight bits, and a code such as 256 must not
/// read as success.
constexpr int status_of_abort(int code) {
  return code != 0 && (code & 0xff) == 0 ? 1 : code & 0xff;
}

/// What a rank asks of the job as a whole.
class Job {
 public:
  virtual Identity identity() = 0;
  virtual std::string host_name() = 0;

  /// `cookie` completes once every rank of this world has called. Costs no time and no message.
  virtual void meet_to_finalize(Cookie cookie) = 0;
  /// From now on the rank may exit.
  virtual void finalized() = 0;

  /// End the whole job: for MPI_Abort, and for an error whose handler is fatal.
  [[noreturn]] virtual void abort(int code) = 0;
  [[noreturn]] virtual void fail(const std::string& message) = 0;

  /// Tells the user of a mistake. The first goes on, and takes no time; the second ends the job.
  virtual void report(const Finding& finding) {
    const char* severity = finding.severity == Severity::error ? "error" : "warning";
    std::fprintf(stderr, "mpisim: %s: rank %d: %s\n", severity, identity().id,
                 plain_text(finding).c_str());
  }
  [[noreturn]] virtual void fail_with(const Finding& finding) {
    fail(plain_text(finding));
    std::abort();  // The compiler does not trust a virtual function never to return.
  }

  /// Null unless the job is simulated.
  virtual Backchannel* backchannel() { return nullptr; }

  /// Starts a new world, whose ranks get `parent_port` from the function of that name.
  virtual SpawnResult spawn(const std::vector<SpawnRequest>& requests,
                            const std::string& parent_port) = 0;
  /// Empty unless this world was spawned.
  virtual std::string parent_port() = 0;

  /// A directory that all ranks share. The two changes fail if the name is taken, or is not.
  virtual bool publish(const std::string& name, const std::string& value) = 0;
  virtual bool unpublish(const std::string& name) = 0;
  virtual std::optional<std::string> look_up(const std::string& name) = 0;

  /// Adds to a counter that all ranks share, which starts at 0, and gives its former value.
  virtual std::int64_t fetch_and_add(std::uint64_t counter, std::int64_t amount) = 0;

 protected:
  ~Job() = default;
};

}  // namespace mpisim
