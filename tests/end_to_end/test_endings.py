"""However a job ends, it ends whole: with a status, its output so far, and nothing left."""

import os
import signal
import subprocess
import time
import uuid
from pathlib import Path

import pytest

from harness import MPISIM, mpisim


def run(build, isolation, mode, status, ranks=3):
    return mpisim("run", "-q", "-n", ranks, "--compute", "none", "--isolation", isolation,
                  build("endings.c"), mode, status=status)


@pytest.mark.parametrize("mode, status, cause", [
    ("crash", 128 + signal.SIGSEGV, "rank 1 was killed by signal 11 (Segmentation fault)"),
    ("assert", 128 + signal.SIGABRT, "rank 1 was killed by signal 6"),
    ("overflow", 128 + signal.SIGSEGV, "rank 1 was killed by signal 11"),
    ("abort", 42, "rank 1 called MPI_Abort with code 42"),
    ("abort_256", 1, "rank 1 called MPI_Abort with code 256"),
    ("exit_0", 3, "rank 1 exited with status 0 without calling MPI_Finalize"),
    ("exit_7", 7, "rank 1 exited with status 7 without calling MPI_Finalize"),
    ("bad_rank", 3, "MPI_Send"),
    ("endless_sleep", 3, "simulated time reached its limit"),
])
def test_one_rank_ends_the_job(build, isolation, mode, status, cause):
    done = run(build, isolation, mode, status)
    assert cause in done.stderr
    assert done.stdout == "rank 0 was here\nrank 1 was here\nrank 2 was here\nlast words"


def test_exit_without_handlers(build, isolation):
    assert "rank 1 exited with status 7" in run(build, isolation, "quick_exit_7", 7).stderr


def test_exit_before_init(build, isolation):
    assert "rank 0 exited with status 5" in run(build, isolation, "before_init", 5).stderr


def test_first_status_after_finalize_counts_and_ends_nothing(build, isolation):
    assert "MPI_Finalize" not in run(build, isolation, "status", 10).stderr


def test_fiber_that_overruns_its_stack_is_told_the_remedy(build):
    assert "--stack-size" in run(build, "fiber", "overflow", 128 + signal.SIGSEGV).stderr


def test_deadlock_names_call_peer_and_tag(build, isolation):
    done = run(build, isolation, "deadlock", 3, ranks=5)
    assert "deadlock" in done.stderr
    assert "rank 0: blocked in MPI_Recv from rank 1, tag 7, on MPI_COMM_WORLD" in done.stderr
    assert "rank 1: blocked in MPI_Send to rank 0, tag 8, on MPI_COMM_WORLD" in done.stderr
    assert "ranks 2-4: blocked in MPI_Finalize" in done.stderr


def test_deadlock_names_the_world_rank_of_a_peer(build, isolation):
    text = run(build, isolation, "deadlock_in_halves", 3, ranks=4).stderr
    assert "rank 0: blocked in MPI_Barrier on a communicator of size 2" in text
    assert "rank 2: blocked in MPI_Recv from rank 1 (world rank 3), tag 7, on a comm" in text


class EndlessJob:
    """A running job, whose processes a mark in their environment gives away."""

    def __init__(self, program, isolation, folder):
        self.mark = uuid.uuid4().hex
        self.launcher = subprocess.Popen(
            [MPISIM, "run", "-n", "3", "--isolation", isolation, program, "forever"],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
            env={**os.environ, "MARK": self.mark, "TMPDIR": str(folder)}, cwd=folder,
            start_new_session=True)
        lines = [self.launcher.stdout.readline() for _ in range(6)]
        self.rank_pids = [int(line.split()[1]) for line in lines if line.startswith("pid")]

    def processes(self):
        found = []
        for environment in Path("/proc").glob("[0-9]*/environ"):
            try:
                if self.mark.encode() in environment.read_bytes():
                    found.append(int(environment.parent.name))
            except OSError:
                continue
        return found

    def finish(self):
        errors = self.launcher.communicate(timeout=60)[1]
        deadline = time.monotonic() + 30
        while self.processes() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert self.processes() == []
        return self.launcher.returncode, errors


@pytest.fixture
def job(build, isolation, tmp_path):
    running = EndlessJob(build("endings.c"), isolation, tmp_path)
    assert len(running.processes()) >= 3
    yield running
    for pid in running.processes():
        os.kill(pid, signal.SIGKILL)
    assert list(tmp_path.iterdir()) == []


def test_control_c(job):
    os.killpg(job.launcher.pid, signal.SIGINT)
    status, errors = job.finish()
    assert status == 128 + signal.SIGINT
    assert "interrupted" in errors and "[crash]" not in errors


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_signal_to_mpisim_alone(job, number):
    job.launcher.send_signal(number)
    assert job.finish()[0] == 128 + number


def test_killed_mpisim(job):
    job.launcher.kill()
    assert job.finish()[0] == -signal.SIGKILL


def test_killed_rank(job, isolation):
    os.kill(job.rank_pids[2], signal.SIGKILL)
    status, errors = job.finish()
    assert status == 128 + signal.SIGKILL
    assert ("rank 2 was killed by signal 9" if isolation == "process" else "signal 9") in errors
