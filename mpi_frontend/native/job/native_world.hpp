#pragma once

#include <unistd.h>

#include "mpi_frontend/native/host/call_meter.hpp"
#include "mpi_frontend/native/job/seating.hpp"
#include "mpi_frontend/native/pmi/pmi_client.hpp"
#include "mpi_frontend/native/ucx/ucx_transport.hpp"
#include "mpi_frontend/world/world.hpp"

namespace mpisim {

/// A real rank: PMI tells it who it is and where its peers are, and UCX carries its messages.
class NativeWorld final : public Job, public Costs, public Clock, private Surroundings {
 public:
  /// Returns when all ranks of this world can be reached, or ends the job.
  NativeWorld();

  World world() { return {transport_, *this, *this, *this, &call_lock_}; }

  Identity identity() override { return identity_; }
  std::string host_name() override;
  void meet_to_finalize(Cookie cookie) override;
  void finalized() override;
  [[noreturn]] void abort(int code) override;
  [[noreturn]] void fail(const std::string& message) override;
  SpawnResult spawn(const std::vector<SpawnRequest>& requests,
                    const std::string& parent_port) override;
  std::string parent_port() override { return pmi_.welcome().bytes("parent_port"); }
  bool publish(const std::string& name, const std::string& value) override;
  bool unpublish(const std::string& name) override;
  std::optional<std::string> look_up(const std::string& name) override;
  std::int64_t fetch_and_add(std::uint64_t counter, std::int64_t amount) override;

  void charge_local_work(Bytes /*bytes*/) override {}
  void use_storage(Bytes /*bytes*/, Cookie cookie) override { transport_.complete(cookie); }
  void catch_up() override {}
  bool ranks_run_at_once() override { return true; }

  Time now() override { return std::chrono::steady_clock::now() - job_start_; }
  void enter_call() override { meter_.enter(); }
  void leave_call() override { meter_.leave(); }

  /// Once the process has run its exit handlers: ends the job if MPI_Finalize was not called.
  void judge_exit(int status);

 private:
  // In joining.cpp.
  void take_seat();
  void seat_everyone();
  void hand_out_card();
  PmiLine entry_of(const char* kind, RankId id);
  Route route_to(RankId id) override;

  bool is_crowded() override;
  [[noreturn]] void lose_contact(const std::string& cause) override;
  [[noreturn]] void end_job(int status, const std::string& message);
  PmiLine ask(const PmiLine& request);
  bool has_keeper() const { return !pmi_.welcome().word("keeper").empty(); }
  bool keeper_has_job() const { return pmi_.welcome().word("keeper") == "job"; }

  PmiClient pmi_;
  Identity identity_;
  UcxTransport transport_;
  RealCallLock call_lock_{transport_};
  Seat seat_;
  std::chrono::steady_clock::time_point job_start_;
  CallMeter meter_;
  pid_t process_ = getpid();  ///< A forked child has another.
  bool is_finalized_ = false;
};

}  // namespace mpisim
