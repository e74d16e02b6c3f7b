"""MPI-IO takes the time of the platform's storage, and says what is wrong with a file."""

import resource
import struct
from pathlib import Path

import pytest

from harness import mpisim

LATENCY = 0.01
BANDWIDTH = 1e6
PLATFORM = ["-p", "ideal", "--compute", "none",
            "--set", f"storage.latency={LATENCY}s", "--set", f"storage.bandwidth={BANDWIDTH}B/s"]


@pytest.fixture
def run(build, isolation, tmp_path):
    def run_mode(ranks, mode, name="data", number=0, **options):
        return mpisim("run", "-q", "-n", ranks, "--isolation", isolation, *PLATFORM,
                      build("files.c"), mode, name, number, cwd=tmp_path, **options)

    return run_mode


def expect_seconds(done, seconds):
    assert float(done.stdout) == pytest.approx(seconds, rel=1e-3)


def expect_error_on_both_ranks(done, *words):
    lines = sorted(done.stdout.splitlines())
    assert [line.split(":")[0] for line in lines] == ["rank 0", "rank 1"]
    for line in lines:
        assert all(word in line for word in words), line


@pytest.mark.parametrize("ranks", [1, 2, 8])
def test_writers_share_the_bandwidth(run, ranks):
    expect_seconds(run(ranks, "write", number=100_000), LATENCY + ranks * 100_000 / BANDWIDTH)


def test_reading_costs_as_much_as_writing(run):
    expect_seconds(run(4, "write_and_read", number=100_000), 2 * (LATENCY + 400_000 / BANDWIDTH))


@pytest.mark.parametrize("mode", ["nonblocking", "split"])
@pytest.mark.parametrize("size", [100_000, 1_000_000])
def test_a_write_overlaps_with_a_sleep(run, mode, size):
    expect_seconds(run(2, mode, number=size), max(1, LATENCY + 2 * size / BANDWIDTH))


def test_a_collective_write_waits_for_the_last_rank(run):
    expect_seconds(run(4, "latecomer", number=100_000), 1 + LATENCY + 400_000 / BANDWIDTH)


def test_a_loop_that_polls_a_file_lets_its_writer_run(run):
    assert 2 < float(run(2, "poll").stdout) < 2 + 10 * LATENCY


@pytest.mark.parametrize("prefix", ["", "ufs:", "nfs:"])
def test_ordered_writes_make_an_ordinary_file(run, tmp_path, prefix):
    run(5, "ordered", prefix + "with space é")
    assert (tmp_path / "with space é").read_bytes() == struct.pack("5i", *range(5))


def test_fibers_may_outnumber_descriptors(build, tmp_path):
    mpisim("run", "-q", "-n", 500, "--isolation", "fiber", build("files.c"), "ordered", "data",
           cwd=tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    assert (tmp_path / "data").read_bytes() == struct.pack("500i", *range(500))


def test_a_hint_gives_a_new_file_its_permissions(run, tmp_path):
    run(2, "private")
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o600


def test_random_views_in_each_representation(build, tmp_path):
    done = mpisim("run", "-q", "-n", 1, build("file_views.c"), tmp_path / "data")
    assert done.stdout == "ok\n"


@pytest.mark.parametrize("name, error_class", [
    (".", "MPI_ERR_BAD_FILE"),
    ("n" * 300, "MPI_ERR_BAD_FILE"),
    ("missing/data", "MPI_ERR_NO_SUCH_FILE"),
])
def test_a_bad_name_fails_on_every_rank(run, name, error_class):
    expect_error_on_both_ranks(run(2, "ordered", name), "MPI_File_open", f"'{name}'", error_class)


def test_a_file_that_not_even_root_may_write(run):
    done = run(2, "ordered", "/proc/sys/kernel/osrelease")
    expect_error_on_both_ranks(done, "cannot open '/proc/sys/kernel/osrelease'")
    assert "MPI_ERR_ACCESS" in done.stdout or "MPI_ERR_READ_ONLY" in done.stdout


@pytest.mark.parametrize("mode", ["write", "nonblocking", "split", "ordered"])
def test_a_full_disk(run, tmp_path, mode):
    (tmp_path / "full").symlink_to(Path("/dev/full"))
    expect_error_on_both_ranks(run(2, mode, "full", 100), "cannot write 'full'", "MPI_ERR_NO_SPACE")


@pytest.mark.parametrize("mode", ["write_far", "resize", "preallocate"])
def test_the_limit_on_file_size(run, mode):
    limit = 2**30
    done = run(2, mode, number=limit + 1,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    expect_error_on_both_ranks(done, "File too large", "MPI_ERR_IO")


@pytest.mark.parametrize("mode, words", [
    ("stale_handle", ["fh is", "freed", "(MPI_ERR_FILE)"]),
    ("wild_handle", ["fh is", "(MPI_ERR_FILE)"]),
    ("unlike_modes", ["amode", "MPI_ERR_NOT_SAME"]),
    ("unlike_etypes", ["etype", "from 4 to 8", "MPI_ERR_NOT_SAME"]),
    ("unlike_datareps", ["datarep", "MPI_ERR_NOT_SAME"]),
    ("far_view", ["disp is", "MPI_ERR_ARG"]),
    ("still_view", ["extent of filetype is 0", "MPI_ERR_IO"]),
    ("backward_view", ["extent of filetype is -4", "MPI_ERR_IO"]),
    ("one_bad_offset", ["offset is -1", "MPI_ERR_ARG"]),
    ("far_offset", ["no file reaches that far", "MPI_ERR_ARG"]),
    ("begin_twice", ["has not been ended", "MPI_ERR_IO"]),
])
def test_misuse_is_named(run, mode, words):
    expect_error_on_both_ranks(run(2, mode), *words)


def test_a_collective_call_by_one_rank_is_a_deadlock(run):
    assert "blocked in MPI_File_close" in run(2, "close_alone", status=3).stderr
