"""Collectives give right results, with the messages of the algorithm that the rules choose."""

import json

import pytest

from harness import mpisim

RANK_COUNTS = [1, 2, 3, 5, 8, 12]


def rounds(ranks):
    return (ranks - 1).bit_length()


def seats(ranks):
    """The largest power of two among the ranks."""
    return 1 << (ranks.bit_length() - 1)


def guests(ranks):
    return ranks - seats(ranks)


def tree(ranks):
    return ranks - 1


def logarithmic(ranks):
    return ranks * rounds(ranks)


def all_pairs(ranks):
    return ranks * (ranks - 1)


def folded(ranks):
    return 2 * guests(ranks) + logarithmic(seats(ranks))


def scan(ranks):
    return sum(rank ^ (1 << bit) < ranks for rank in range(ranks) for bit in range(rounds(ranks)))


def scattering_broadcast(ranks, regather):
    return tree(ranks) + (regather(ranks) if ranks >= 8 else 0)


def doubling_or_ring(ranks):
    return all_pairs(ranks) if guests(ranks) else logarithmic(ranks)


# The collective, its count of 4-byte elements, and the messages that it should take.
MESSAGES = [
    ("barrier", 0, logarithmic),
    ("bcast", 3071, tree),
    ("bcast", 3072, lambda ranks: scattering_broadcast(ranks, doubling_or_ring)),
    ("bcast", 131072, lambda ranks: scattering_broadcast(ranks, all_pairs)),
    ("gather", 2, tree),
    ("gatherv", 2, tree),
    ("scatter", 2, tree),
    ("scatterv", 2, tree),
    ("allgather", 2, logarithmic),
    ("allgather", 8192, doubling_or_ring),
    ("allgather", 16384, all_pairs),
    ("allgatherv", 2, logarithmic),
    ("alltoall", 64, lambda ranks: logarithmic(ranks) if ranks >= 8 else all_pairs(ranks)),
    ("alltoall", 65, all_pairs),
    ("alltoall", 8193, all_pairs),
    ("reduce", 512, tree),
    ("reduce", 513, lambda ranks: tree(ranks) + logarithmic(seats(ranks))),
    ("allreduce", 512, folded),
    ("allreduce", 513, lambda ranks: folded(ranks) + logarithmic(seats(ranks))),
    ("reduce_scatter_block", 2, folded),
    ("reduce_scatter_block", 65536, all_pairs),
    ("scan", 2, scan),
]


def traffic(program, folder, ranks, name, count):
    summary = folder / "summary.json"
    mpisim("run", "-q", "-n", ranks, "--isolation", "fiber", "--compute", "none",
           "--json", summary, program, name, count)
    return json.loads(summary.read_text())


@pytest.mark.parametrize("ranks", RANK_COUNTS)
def test_every_form_gives_the_right_result(build, ranks):
    mpisim("run", "-q", "-n", ranks, "--compute", "none", build("collectives.c"))


@pytest.mark.parametrize("name, count, expected", MESSAGES)
def test_messages_are_those_of_the_chosen_algorithm(build, tmp_path, name, count, expected):
    for ranks in RANK_COUNTS:
        sent = traffic(build("collectives.c"), tmp_path, ranks, name, count)["messages"]
        assert sent == expected(ranks), f"on {ranks} ranks"


@pytest.mark.parametrize("name, parts_moved", [
    ("gather", 12), ("scatter", 12), ("gatherv", 6), ("scatterv", 6)])
def test_trees_forward_data_and_linear_algorithms_do_not(build, tmp_path, name, parts_moved):
    assert traffic(build("collectives.c"), tmp_path, 8, name, 100)["bytes"] == parts_moved * 400


def test_scattered_alltoall_spans_several_batches(build, tmp_path):
    assert traffic(build("collectives.c"), tmp_path, 70, "alltoall", 65)["messages"] == 70 * 69


def test_arguments_are_checked_where_they_matter(build):
    mpisim("run", "-q", "-n", 2, build("datatype_arguments.c"))
