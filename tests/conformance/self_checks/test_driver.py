"""The driver selects what is asked, and notices a library's faults."""

import itertools
import re

import pytest

from suite import SELF_CHECKS, run_suite


def cases_run(*options):
    lines = run_suite("--verbose", *options).stdout.splitlines()
    assert lines.pop() == f"{len(lines)} passed, 0 failed"
    return [re.match(r"(\S+), communicator (\w+), type (\w+), count (\w+)", line).groups()
            for line in lines]


def test_names_select_cases():
    assert cases_run("--test", "bcast,scan", "--communicator", "inter,split", "--type", "int",
                     "--count", "0,few", "--skip", "0") == [
        ("collective/bcast", "split", "int", "few"),
        ("collective/bcast", "inter", "int", "few"),
        ("collective/scan", "split", "int", "few")]


def test_pairwise_keeps_every_pair():
    def pairs(cases):
        return {pair for case in cases for pair in itertools.combinations(case[1:], 2)}

    every, some = cases_run("--test", "bcast"), cases_run("--test", "bcast", "--pairwise")
    assert pairs(some) == pairs(every)
    assert len(some) * 9 == len(every)


def test_list_shows_the_selection():
    lines = run_suite("--list", "--class", "info").stdout.splitlines()
    assert {"--class info", "  --test keys_and_values", "--communicator merged", "--type vector",
            "--count over_64k"} <= set(lines)
    assert "--class group" not in lines


@pytest.mark.parametrize("options, complaint", [
    ("--test bcast,bcats", "--test: unknown name 'bcats'"),
    ("--type world", "--type: unknown name 'world'"),
    ("--skip int,", "--skip: unknown name ''"),
    ("--count", "--count: needs names"),
    ("--type int --type byte", "--type: given twice"),
    ("--tests bcast", "--tests: no such option"),
    ("--test scan --communicator inter", "the selection is empty"),
    ("--class group --test bcast", "the selection is empty"),
])
def test_bad_usage(options, complaint):
    done = run_suite(*options.split(), status=2)
    assert done.stderr.count(complaint) == 1
    assert done.stdout == ""


def test_one_rank_is_too_few():
    assert "two or more ranks" in run_suite(ranks=1, status=2).stderr


@pytest.mark.parametrize("byte", [0, 11, -1, 38], ids=["data", "gap", "before", "after"])
def test_a_wrong_byte_is_found(byte):
    done = run_suite(*"--test sendrecv --communicator reversed --type vector --count 1".split(),
                     status=1, LD_PRELOAD=SELF_CHECKS / "libfaulty_mpi.so", FAULTY_BYTE=byte)
    failure, verdict = done.stdout.splitlines()
    assert failure.startswith("FAILED point_to_point/sendrecv, communicator reversed, type vector, "
                              f"count 1 (1), rank 1: byte {byte} is ")
    assert verdict == "0 passed, 1 failed"
