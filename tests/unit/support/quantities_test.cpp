#include "support/quantities.hpp"

#include <doctest/doctest.h>

using namespace mpisim;
using namespace std::chrono_literals;

TEST_CASE("a rate gives the time for a size") {
  CHECK(Rate{125e6}.time_for(1000) == 8us);
  CHECK(Rate{}.time_for(1000) == Time::zero());
  CHECK(Rate{1e-9}.time_for(1000) == end_of_time);
}

TEST_CASE("quantities are printed with a fitting unit") {
  CHECK(format_time(23270ns) == "23.27 us");
  CHECK(format_time(999999ns) == "1 ms");
  CHECK(format_time(12345s) == "12345 s");
  CHECK(format_bytes(8) == "8 B");
  CHECK(format_rate(Rate{117.4e6}) == "117.4 MB/s");
}
