#pragma once

#include <mpi.h>

#include <stdexcept>
#include <string>

#include "mpi_frontend/native/solo_world.hpp"

/// What a fatal error or a deadlock would have printed.
struct JobFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// While it lives, MPI's C interface serves a fresh rank that is alone in its world.
class SoloRank : public mpisim::SoloWorld {
 public:
  enum class Start { with_errors_returned, before_init };

  explicit SoloRank(Start start = Start::with_errors_returned,
                    mpisim::Peer self = {.eager_limit = 1024, .remote_access = true});
  ~SoloRank() override;

  [[noreturn]] void fail(const std::string& message) override { throw JobFailed(message); }
  [[noreturn]] void fail_with(const mpisim::Finding& finding) override {
    throw JobFailed(finding.what);
  }
  const mpisim::Arrival* poll() override {
    ++polls;
    return SoloWorld::poll();
  }
  void charge_local_work(mpisim::Bytes bytes) override { local_work += bytes; }
  void enter_call() override { ++calls_entered; }
  void leave_call() override { ++calls_left; }

  int polls = 0;
  int calls_entered = 0;
  int calls_left = 0;
  mpisim::Bytes local_work = 0;
};

int class_of(int code);
std::string text_of(int code);
