"""MPI-3's collectives in time, and what else of MPI-3 only a simulation can check."""

import json
import platform

import pytest
from pytest import approx

from harness import mpisim

LATENCY = 20e-6  # Of two links.
IDEAL = ("-p", "ideal", "--set", "network.link.latency=10us")


@pytest.fixture
def run(build):
    def run_pattern(options, *pattern, **settings):
        return mpisim("run", "-q", "--compute", "none", *options, build("nonblocking.c"), *pattern,
                      **settings)

    return run_pattern


@pytest.fixture
def overlap(run, tmp_path):
    def seconds_by_rank(options, call, work, tests=0):
        done = run(options, "overlap", call, round(work * 1e6), tests, cwd=tmp_path)
        return [float(line.split()[1]) for line in sorted(done.stdout.splitlines())]

    return seconds_by_rank


@pytest.mark.parametrize("size", [8, 100_000])
@pytest.mark.parametrize("options", [
    "-p gige --isolation process", "-p infiniband --ppn 4 --collectives msmpi --isolation fiber"])
def test_waited_for_at_once_it_takes_the_time_of_the_blocking_call(run, options, size):
    options = ("-n", 6, *options.split())
    blocking, nonblocking = (sorted(run(options, form, size).stdout.splitlines())
                             for form in ("blocking", "nonblocking"))
    assert len(blocking) == 6 * 35
    assert nonblocking == blocking


@pytest.mark.parametrize("preset, moves_alone", [("infiniband", True), ("gige", False)])
def test_a_long_message_leaves_a_busy_root_only_by_remote_access(overlap, preset, moves_alone):
    options = ("-n", 2, "--ppn", 1, "-p", preset)
    transfer = overlap(options, "bcast", 0)[1]
    work = 2 * transfer
    root, leaf = overlap(options, "bcast", work)
    assert leaf == approx(transfer if moves_alone else work + transfer, rel=0.01)
    assert root == approx(work if moves_alone else work + transfer, rel=0.01)

    root, leaf = overlap(options, "bcast", work, tests=19)
    assert transfer * 0.999 <= leaf <= transfer + work / 20
    assert root == approx(work, rel=0.03)


def test_only_the_first_step_overlaps_unless_the_rank_tests(overlap):
    options = ("-n", 8, *IDEAL)
    assert max(overlap(options, "barrier", 0)) == approx(3 * LATENCY)
    assert max(overlap(options, "barrier", 1e-3)) == approx(1e-3 + 2 * LATENCY)
    assert max(overlap(options, "barrier", 1e-3, tests=3)) == approx(1e-3, abs=LATENCY / 4)


def test_a_call_that_neither_waits_nor_tests_moves_it_on_too(overlap, monkeypatch):
    monkeypatch.setenv("SEND_INSTEAD", "1")
    assert max(overlap(("-n", 8, *IDEAL), "barrier", 1e-3, tests=3)) == approx(1e-3)


def test_a_collective_write_goes_on_while_the_ranks_work(overlap):
    options = ("-n", 2, *IDEAL, "--set", "storage.bandwidth=1GB/s", "--set", "storage.latency=0s")
    storing = 2 * 4e6 / 1e9
    assert max(overlap(options, "write", 0)) == approx(storing + LATENCY, rel=1e-3)
    assert max(overlap(options, "write", storing / 2)) == approx(storing + LATENCY, rel=1e-3)
    assert max(overlap(options, "write", 2 * storing)) == approx(2 * storing + LATENCY, rel=1e-3)


def test_a_neighborhood_takes_one_message_for_each_edge(run, tmp_path):
    def messages(calls):
        run(("-n", 8, "--json", tmp_path / "run.json"), "neighbors", calls)
        return json.loads((tmp_path / "run.json").read_text())["messages"]

    assert messages(1) - messages(0) == 8 * 3


def test_a_deadlock_names_the_collective_and_its_peer(run):
    complaint = run(("-n", 2), "stuck", status=3).stderr
    assert "MPI_Ibarrier" in complaint and "from rank 1 on MPI_COMM_WORLD" in complaint


def test_splitting_by_node_in_a_large_job(run):
    options = ("-n", 4100, "--ppn", 8, "-p", "ideal", "--model", "loggp", "--isolation", "fiber")
    assert run(options, "nodes").stdout == "513 3\n"


def test_start_facts(run, build, isolation):
    done = run(("-n", 3, "--isolation", isolation), "facts", "and more")
    facts = dict(line.split("=") for line in done.stdout.splitlines())
    assert facts.pop("host")
    assert facts == {"command": str(build("nonblocking.c")), "argv": "facts and more",
                     "maxprocs": "3", "arch": platform.machine()}
