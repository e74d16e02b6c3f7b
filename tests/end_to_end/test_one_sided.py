"""What one-sided calls cost, and what the conformance suite cannot ask of every MPI."""

import json

import pytest
from pytest import approx

from harness import mpisim

LATENCY = 10e-6
RATE = 1e9
HEADER = 48


@pytest.fixture
def run(build, isolation):
    def finished(pattern, *options, size=0, status=0):
        return mpisim("run", "-q", "--isolation", isolation, "--compute", "none", *options,
                      build("windows.c"), pattern, size, status=status)

    return finished


@pytest.mark.parametrize("size", [8, 20_000, 2_000_000])
@pytest.mark.parametrize("access", ["put", "get"])
def test_an_access_on_ideal_takes_a_round_trip_and_its_bytes(run, access, size):
    done = run(access, "-p", "ideal", "--set", f"network.link.bandwidth={RATE / 1e9}GB/s",
               "--set", f"network.link.latency={LATENCY * 1e6}us", size=size)
    assert float(done.stdout) == approx(4 * LATENCY + (HEADER + size) / RATE, rel=1e-6)


def test_a_target_serves_only_inside_mpi(run):
    assert float(run("absent_target").stdout) == approx(2, abs=0.01)


def test_only_large_accesses_wait_for_a_busy_target(run):
    assert int(run("long_epoch", size=8).stdout) == 100
    assert int(run("long_epoch", size=20_000).stdout) == 64 + 1


@pytest.mark.parametrize("platform", ["gige", "infiniband"])
def test_accumulates_keep_their_order(run, platform):
    first, others = map(int, run("ordered_accumulates", "-p", platform).stdout.split())
    assert (first, others) == ((2 * 3 + 4) * 5, 2**19 - 1)


def test_a_shared_lock_does_not_pass_a_waiting_exclusive_one(run):
    assert run("fair_lock", "-n", 3).stdout.split() == ["0", "1", "2"]


def test_a_rank_can_spin_on_its_own_window(run):
    assert run("spin_on_own_window", "-p", "ideal").stdout == "7\n"


@pytest.mark.parametrize("call", range(4), ids=["iprobe", "flush", "own_rget", "own_put"])
def test_a_rank_that_spins_with_any_call_serves_others(run, call):
    assert run("spin_with_call", "-p", "infiniband", size=call).stdout == "7\n"


def test_a_target_serves_in_a_call_that_does_not_wait(run):
    assert float(run("target_that_only_sends").stdout) == approx(2, abs=0.01)


def test_lock_all_does_not_wait_for_those_who_wait_for_it(run):
    assert run("lock_all_and_exclusive_locks", "-n", 4).stdout == "unlocked\n" * 2


def test_shared_memory_changes_in_simulated_order_and_needs_no_target(run):
    seen, written, value = map(float, run("shared_flag", "--ppn", 2).stdout.split())
    assert 1 <= seen <= 1.011
    assert written == approx(seen, abs=1e-5) and value == 2


def test_memory_cannot_be_shared_between_nodes(run):
    assert "are on 2 nodes" in run("shared_flag", "--ppn", 1, status=3).stderr


def test_lock_all_reaches_only_the_ranks_that_are_accessed(run, tmp_path):
    def messages_per_rank(ranks):
        results = tmp_path / "results.json"
        assert int(run("lock_all_ring", "-n", ranks, "--json", results).stdout) == ranks
        return json.loads(results.read_text())["messages"] / ranks

    # Collectives add a round with each doubling, and nothing else grows.
    two, four, sixteen = map(messages_per_rank, (2, 4, 16))
    assert sixteen - four == 2 * (four - two)


@pytest.mark.parametrize("size", [8, 1_000_000])
@pytest.mark.parametrize("platform", ["gige", "infiniband"])
@pytest.mark.parametrize("pattern, failing_calls", [
    ("overrun_equal", ["put", "get", "accumulate"]),
    ("overrun_unequal", ["fence", "unlock", "complete"])])
def test_an_access_outside_the_window_fails(run, pattern, failing_calls, platform, size):
    assert run(pattern, "-p", platform, size=size).stdout.split() == failing_calls


def test_a_deadlock_names_the_lock(run):
    report = run("crossed_locks", status=3).stderr
    assert "MPI_Win_lock for rank 1 to grant its lock" in report
    assert "on counters" in report
