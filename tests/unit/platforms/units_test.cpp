#include "platforms/units.hpp"

#include <cmath>
#include <random>

#include "refusal.hpp"

using namespace mpisim;

TEST_CASE("bandwidths tell bits from bytes and powers of ten from powers of two") {
  for (const char* text :
       {"1 Gb/s", "1Gbps", "1 Gbit/s", "1 gbit/s", "1000 Mb/s", "125 MB/s", "1e9 b/s", "1.25E8 B/s",
        "+.125GBps", "125000 kB/s", "125 MBytes/sec", "1\u00A0Gb/s"}) {
    CHECK_MESSAGE(parse_rate(text, "here").bytes_per_second == 125e6, std::string(text));
  }
  CHECK(parse_rate("2 GiB/s", "here").bytes_per_second == 2147483648.0);
  CHECK(parse_rate("1 Mibit/s", "here").bytes_per_second == 131072);
}

TEST_CASE("times take both micro signs and exponents") {
  for (const char* text : {"1.5 us", "1.5\u00B5s", "1.5 \u03BCs", "1500ns", "1.5e-6 s", "0.0015 ms",
                           "1.5 usec", "1500000 ps"}) {
    CHECK_MESSAGE(parse_time(text, "here").count() == 1'500'000, std::string(text));
  }
  CHECK(parse_time("0", "here").count() == 0);
}

TEST_CASE("sizes are whole bytes") {
  CHECK(parse_bytes("64 KiB", "here") == 65536);
  CHECK(parse_bytes("64 kB", "here") == 64000);
  CHECK(parse_bytes("1.1MB", "here") == 1'100'000);
  check_refused([] { parse_bytes("1.5 B", "here"); }, {"whole number"});
  check_refused([] { parse_bytes("1e30 B", "here"); }, {"too large"});
}

TEST_CASE("a bad quantity is refused with its cause") {
  const std::pair<const char*, const char*> cases[] = {
      {"10", "no unit"},
      {"10 us", "unit of bandwidth"},
      {"10 GB", "unit of bandwidth"},
      {"fast", "number"},
      {"-1 Gb/s", "negative"},
      {"inf Gb/s", "finite"},
      {"nan Gb/s", "finite"},
      {"1e999 Gb/s", "out of range"},
      {"1e308 TB/s", "out of range"},
      {"2,5 Gb/s", "comma"},
      {"10 gb/s", "Gb/s for bits or GB/s for bytes"},
      {"10 GB/S", "bits or bytes"},
      {"10 mbps", "bits or bytes"},
      {"1 000 Mb/s", "unit"}};
  for (const auto& each : cases) {
    check_refused([&] { parse_rate(each.first, "here"); }, {"here: ", each.first, each.second});
  }
  check_refused([] { parse_time("1 Ms", "here"); }, {"unit of time"});
  check_refused([] { parse_time("1e30 s", "here"); }, {"too long"});
  check_refused([] { parse_number("2x", "here"); }, {"plain number"});
}

TEST_CASE("any quantity reads back exactly from its text") {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> exponent(0, 14);
  for (int trial = 0; trial < 2000; ++trial) {
    const double value = std::pow(10, exponent(random));
    const Time time(static_cast<std::int64_t>(value));
    REQUIRE(parse_time(exact_time(time), "here").count() == time.count());
    REQUIRE(parse_bytes(exact_bytes(time.count()), "here") == static_cast<Bytes>(time.count()));
    REQUIRE(parse_rate(exact_bit_rate({value}), "here").bytes_per_second == value);
    REQUIRE(parse_rate(exact_byte_rate({value}), "here").bytes_per_second == value);
  }
  CHECK(exact_byte_rate(parse_rate("1.1 GB/s", "here")) == "1.1 GB/s");
}
