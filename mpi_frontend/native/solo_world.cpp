#include "mpi_frontend/native/solo_world.hpp"

#include <fmt/core.h>
#include <sys/single_threaded.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace mpisim {
namespace {

/// Keeps the output so far, but runs no exit handler, since one might call MPI again.
[[noreturn]] void end_process(const std::string& message, int status) {
  std::fflush(nullptr);
  fmt::print(stderr, "mpisim: {}\n", message);
  std::_Exit(status);
}

}  // namespace

void SoloWorld::complete(Cookie cookie) {
  if (cookie != no_cookie) queue_.push_back({{.completed = cookie}});
}

void SoloWorld::send_packet(RankId, const Envelope& envelope, std::span<const std::byte> payload,
                            Cookie cookie) {
  queue_.push_back({{.envelope = envelope}, {payload.begin(), payload.end()}});
  complete(cookie);
}

BulkTicket SoloWorld::offer_bulk(RankId, std::span<std::byte> buffer, Cookie cookie) {
  return {reinterpret_cast<std::uint64_t>(buffer.data()), cookie};
}

void SoloWorld::read_bulk(RankId, BulkTicket ticket, std::span<std::byte> into, Cookie cookie) {
  std::copy_n(reinterpret_cast<const std::byte*>(ticket.key), into.size(), into.begin());
  complete(cookie);
  complete(ticket.cookie);
}

void SoloWorld::write_bulk(RankId, BulkTicket ticket, std::span<const std::byte> data,
                           Cookie cookie) {
  std::copy(data.begin(), data.end(), reinterpret_cast<std::byte*>(ticket.key));
  complete(cookie);
  complete(ticket.cookie);
}

const Arrival& SoloWorld::await(const WaitReason& reason) {
  if (queue_.empty()) fail("deadlock: the only rank is blocked in " + reason.describe());
  return *take();
}

const Arrival* SoloWorld::await_or_interruption(const WaitReason& reason) {
  if (!queue_.empty() || __libc_single_threaded != 0) return &await(reason);
  is_interrupted_.wait(false);
  is_interrupted_ = false;
  return nullptr;
}

void SoloWorld::interrupt() {
  is_interrupted_ = true;
  is_interrupted_.notify_one();
}

const Arrival* SoloWorld::take() {
  if (queue_.empty()) return nullptr;
  taken_ = std::move(queue_.front());
  queue_.pop_front();
  taken_.arrival.payload = taken_.payload;
  return &taken_.arrival;
}

std::string SoloWorld::host_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

void SoloWorld::abort(int code) {
  end_process(fmt::format("rank 0 called MPI_Abort with code {}", code), code);
}

void SoloWorld::fail(const std::string& message) { end_process(message, failure_status); }

SpawnResult SoloWorld::spawn(const std::vector<SpawnRequest>&, const std::string&) {
  return {.failure = "a program that was started alone cannot spawn; start it with `mpisim run`"};
}

bool SoloWorld::publish(const std::string& name, const std::string& value) {
  return directory_.emplace(name, value).second;
}

bool SoloWorld::unpublish(const std::string& name) { return directory_.erase(name) > 0; }

std::optional<std::string> SoloWorld::look_up(const std::string& name) {
  const auto found = directory_.find(name);
  if (found == directory_.end()) return {};
  return found->second;
}

std::int64_t SoloWorld::fetch_and_add(std::uint64_t counter, std::int64_t amount) {
  std::int64_t& value = counters_[counter];
  return std::exchange(value, value + amount);
}

Time SoloWorld::now() { return std::chrono::steady_clock::now() - start_; }

}  // namespace mpisim
