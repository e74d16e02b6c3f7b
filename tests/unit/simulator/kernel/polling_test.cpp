#include "simulator/kernel/polling.hpp"

#include <doctest/doctest.h>

using namespace mpisim;
using namespace std::chrono_literals;

TEST_CASE("work between all polls counts, and keeps their cost true") {
  PollingLoop loop;
  for (int turn = 0; turn < 1000; ++turn) {
    REQUIRE(loop.next_step(Prospect::event) == PollingLoop::poll_cost);
    REQUIRE(loop.accepts_computation(5us));
  }
}

TEST_CASE("only a short, lone burst in a bare loop is taken for an interrupt") {
  PollingLoop loop;
  const auto spin = [&] {
    for (int turn = 0; turn < 50; ++turn) loop.next_step(Prospect::event);
  };
  spin();
  CHECK_FALSE(loop.accepts_computation(5us));
  CHECK(loop.accepts_computation(5us));
  spin();
  CHECK(loop.accepts_computation(1ms));
  spin();
  loop.end();
  CHECK(loop.accepts_computation(5us));
}
