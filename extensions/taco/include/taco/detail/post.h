#pragma once

#include <mpi.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <list>
#include <optional>
#include <string>

#include "taco/detail/wire.h"

namespace taco::detail {

enum class Subject { call, answer, closing };

struct Letter {
  int sender = 0;
  Subject subject = Subject::call;
  Bytes content;
};

/// All of TACO's use of MPI. Letters from one node to another arrive in their order.
class Post {
 public:
  Post() {
    MPI_Comm_dup(MPI_COMM_WORLD, &comm_);
    MPI_Comm_set_errhandler(comm_, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(comm_, &here_);
    MPI_Comm_size(comm_, &nodes_);
  }

  int here() const { return here_; }
  int nodes() const { return nodes_; }

  /// Never waits, since the receiver may be sending too.
  void send(int node, Subject subject, Bytes content) {
    if (content.size() > INT_MAX) throw Error("arguments and results are limited to 2 GiB a call");
    Outgoing& letter = outgoing_.emplace_back(Outgoing{std::move(content)});
    MPI_Isend(letter.content.data(), static_cast<int>(letter.content.size()), MPI_BYTE, node,
              static_cast<int>(subject), comm_, &letter.request);
    ++balance_;
    has_heard_of_closing_ |= subject == Subject::closing;
  }

  /// Waits until the latest letter has left, so that the next does not share the link with it. What
  /// arrives meanwhile is kept, since its sender may be waiting just so. Nodes that are closing may
  /// not receive at all.
  void finish_sending() {
    while (!outgoing_.empty() && !has_heard_of_closing_ && !is_sent(outgoing_.back())) {
      if (std::optional<Letter> letter = fetch(false)) kept_.push_back(std::move(*letter));
    }
  }

  std::optional<Letter> receive(bool wait) {
    while (!outgoing_.empty() && is_sent(outgoing_.front())) outgoing_.pop_front();
    if (kept_.empty()) return fetch(wait);
    Letter letter = std::move(kept_.front());
    kept_.pop_front();
    return letter;
  }

  /// Collective. No count changes while the nodes wait in here, so one round is exact.
  bool all_is_delivered(bool more_may_follow) {
    const long long ours = balance_ + (more_may_follow ? 1 : 0);
    long long under_way = 0;
    MPI_Allreduce(&ours, &under_way, 1, MPI_LONG_LONG, MPI_SUM, comm_);
    return under_way == 0;
  }

  /// Once all is delivered.
  void close() {
    for (Outgoing& letter : outgoing_) MPI_Wait(&letter.request, MPI_STATUS_IGNORE);
    MPI_Comm_free(&comm_);
  }

  /// For a failure that has no caller to go to.
  [[noreturn]] void end_job(const std::string& reason) const {
    std::fflush(stdout);
    std::fprintf(stderr, "TACO: node %d: %s\n", here_, reason.c_str());
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    std::abort();
  }

 private:
  struct Outgoing {
    Bytes content;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  static bool is_sent(Outgoing& letter) {
    int is_complete = 0;
    MPI_Test(&letter.request, &is_complete, MPI_STATUS_IGNORE);
    return is_complete != 0;
  }

  std::optional<Letter> fetch(bool wait) {
    MPI_Status status;
    int found = 1;
    if (wait) {
      MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm_, &status);
    } else {
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm_, &found, &status);
    }
    if (found == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Letter letter{status.MPI_SOURCE, static_cast<Subject>(status.MPI_TAG), Bytes(size)};
    MPI_Recv(letter.content.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, comm_,
             MPI_STATUS_IGNORE);
    --balance_;
    has_heard_of_closing_ |= letter.subject == Subject::closing;
    return letter;
  }

  MPI_Comm comm_ = MPI_COMM_NULL;
  int here_ = 0;
  int nodes_ = 1;
  long long balance_ = 0;  ///< Letters sent less letters received.
  bool has_heard_of_closing_ = false;
  std::list<Outgoing> outgoing_;
  std::list<Letter> kept_;
};

}  // namespace taco::detail
