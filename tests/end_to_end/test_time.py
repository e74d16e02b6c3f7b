"""Simulated time as a program sees it. Nothing here depends on how fast the host is."""

import pytest
from pytest import approx

from harness import mpisim

LATENCY = 10e-6
RATE = 1e9
IDEAL = ("-p", "ideal", "--set", "network.link.bandwidth=1GB/s", "--set",
         "network.link.latency=10us")


@pytest.fixture
def run(build, isolation):
    def words_printed(pattern, size=8, *options, compute="none"):
        return mpisim("run", "-q", "--isolation", isolation, "--compute", compute, *options,
                      build("timings.c"), pattern, size).stdout.split()

    return words_printed


def seconds(words):
    return float(words[-1])


@pytest.mark.parametrize("size", [0, 8, 8192, 8193, 1_000_000])
def test_ping_pong_on_ideal(run, size):
    expected = 100 * (2 * LATENCY + size / RATE)
    assert seconds(run("blocking", size, *IDEAL)) == approx(expected, rel=1e-6)


@pytest.mark.parametrize("size", [8, 4000, 20_000, 2_000_000])
def test_many_to_one_on_ideal(run, size):
    expected = 2 * LATENCY + 8 * size / RATE
    assert seconds(run("many_to_one", size, "-n", 9, *IDEAL)) == approx(expected, rel=1e-6)


def test_ranks_of_one_node_share_its_memory(run):
    slow_memory = ("--set", "nodes.memory.bandwidth=100MB/s", "--ppn", 2)
    assert seconds(run("blocking", 1_000_000, *IDEAL, *slow_memory)) >= 100 * 1e6 / 100e6
    assert seconds(run("blocking", 8, *IDEAL, "--ppn", 2)) < 100 * LATENCY / 10


def test_a_flood_goes_at_the_rate_of_the_link(run):
    assert seconds(run("flood", 1000, *IDEAL)) == approx(2 * LATENCY + 20000e3 / RATE, rel=1e-6)


def test_only_remote_access_moves_data_while_the_sender_computes(run):
    assert seconds(run("absent_sender", 1_000_000, "-p", "infiniband")) < 0.001
    assert seconds(run("absent_sender", 1_000_000, "-p", "gige")) > 1
    assert seconds(run("absent_sender", 20_000, "-p", "gige")) < 0.001


@pytest.mark.parametrize("platform", ["gige", "infiniband"])
@pytest.mark.parametrize("pattern", ["testing", "probing"])
def test_polling_is_as_quick_as_blocking(run, pattern, platform):
    blocking = seconds(run("blocking", 8, "-p", platform))
    assert seconds(run(pattern, 8, "-p", platform)) == approx(blocking, rel=0.01)


def test_polling_for_ten_seconds_takes_few_turns(run):
    turns, elapsed = run("late_message")
    assert int(turns) < 2000
    assert float(elapsed) == approx(10, abs=1e-4)


@pytest.mark.parametrize("compute", ["none", "measured"])
def test_naps_and_clock_readings_do_not_slow_a_polling_loop(run, compute):
    turns, elapsed = run("late_message_with_naps", compute=compute)
    assert int(turns) < 100_000  # One for each nap would be ten million.
    assert float(elapsed) == approx(10, rel=0.02)


def test_a_timed_wait_counts_from_simulated_time(run):
    assert seconds(run("timed_wait", 0, "-n", 1)) == approx(1000.01, abs=1e-4)


def test_a_rank_sees_its_share_of_the_nodes_cores(run):
    assert run("count_cores", 0, "-n", 2, "--ppn", 2, "--set", "nodes.cores=14")[0] == "7"


def test_polls_with_nothing_to_wait_for_keep_their_true_cost(run):
    assert seconds(run("counted_polls")) == approx(5000 * 50e-9, rel=0.01)


def test_loops_on_the_clock_end_on_time(run):
    assert seconds(run("clock_loop")) == approx(1, rel=0.01)
    assert seconds(run("polls_until_timeout")) == approx(0.1, rel=0.01)


@pytest.mark.parametrize("speed", [1, 4])
def test_measured_computation_is_cpu_time_over_speed(run, speed):
    used, elapsed = run("work", 0, "-n", 1, "--set", f"nodes.speed={speed}", compute="measured")
    assert float(elapsed) == approx(float(used) / speed, rel=0.2)


def test_computation_can_be_left_out(run):
    assert seconds(run("work", 0, "-n", 1)) < 1e-6


def test_libc_sleeps_and_clocks(run):
    day, whole, since_before_init, processor, mpi = map(float, run("sleeps"))
    assert day == approx(500, abs=1e-5)
    assert mpi == approx(500, abs=1e-5)
    assert whole in (500, 501)
    assert 500 <= since_before_init < 530
    assert processor < 1e-3


def test_host_names_are_the_nodes(run):
    names = [word for word in run("host_names", 0, "-n", 4, "--ppn", 2) if word[0] == "n"]
    assert names == ["node0"] * 6 + ["node1"] * 6
