"""Threads in a rank: what they are charged, when they are in a deadlock, and their timed waits."""

import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from pytest import approx

from harness import MPISIM, PROGRAMS, mpisim

HOUR = 3600


def on_cores(cores):
    return "--set", f"nodes.cores={cores}"


@pytest.fixture
def run(build):
    def run_pattern(pattern, *options, ranks=1, compute="none", status=0, **process_options):
        return mpisim("run", "-q", "-n", ranks, "--compute", compute, *options,
                      build("threads.c", "-pthread"), pattern, status=status, **process_options)

    return run_pattern


@pytest.fixture
def seconds(run):
    return lambda *arguments, **options: float(run(*arguments, **options).stdout)


@pytest.mark.parametrize("cores, ranks, expected", [(4, 1, 1), (3, 1, 4 / 3), (1, 1, 4), (4, 2, 2)])
def test_threads_share_the_ranks_cores(seconds, cores, ranks, expected):
    taken = seconds("four_workers", *on_cores(cores), "--ppn", ranks, ranks=ranks)
    assert taken == approx(expected, rel=1e-5)


@pytest.mark.parametrize("pattern, expected", [
    ("locked_workers", 2), ("late_sibling", 1), ("sleeping_sibling", HOUR), ("cancelled", HOUR),
    ("shared_condition", 1)])
@pytest.mark.parametrize("compute", ["none", "measured"])
def test_a_thread_goes_on_when_its_sibling_lets_it(seconds, pattern, expected, compute):
    assert seconds(pattern, *on_cores(4), compute=compute) == approx(expected, abs=0.1)


def test_timed_waits_count_simulated_time(build, seconds):
    cases = [("woken_in_time", "process", "none", approx(120, abs=0.1)),
             ("woken_in_time", "process", "measured", approx(120, abs=0.1)),
             ("time_out_in_thread", "process", "none", approx(10 * HOUR, abs=0.1)),
             ("time_out_in_thread", "process", "measured", approx(10 * HOUR, abs=0.1)),
             ("time_out", "process", "none", approx(10 * HOUR, abs=1e-3)),
             ("time_out", "fiber", "none", approx(10 * HOUR, abs=1e-3))]

    def outcome(case):
        pattern, isolation, compute, _ = case
        taken = seconds(pattern, *on_cores(4), "--isolation", isolation, compute=compute)
        return pattern, isolation, compute, taken

    build("threads.c", "-pthread")
    # Side by side, since each sleeps through its allowance of real time for the world outside.
    with ThreadPoolExecutor(len(cases)) as pool:
        assert list(pool.map(outcome, cases)) == cases


def test_the_simulators_own_thread_is_none_of_a_fibers(seconds):
    assert seconds("time_out_after_bulk", "--isolation", "fiber", ranks=2) == approx(HOUR, abs=1)


def test_a_loop_of_polls_crosses_a_siblings_sleep(seconds):
    assert seconds("polling_sibling") == approx(HOUR, abs=1e-3)


def test_time_does_not_run_away_from_a_thread_that_waits_for_a_file(seconds):
    assert seconds("reading_sibling") < 1e-3


@pytest.mark.parametrize("compute", ["none", "measured"])
def test_a_thread_that_spins_lets_its_sibling_receive(run, compute):
    run("spinning_sibling", compute=compute)


@pytest.mark.parametrize("pattern", ["ping_pong_beside_work", "ping_pong_beside_pool"])
def test_other_threads_do_not_delay_messages(seconds, pattern):
    alone = seconds("ping_pong", "--isolation", "fiber", ranks=2)
    assert seconds("ping_pong", ranks=2) == alone
    assert seconds(pattern, *on_cores(2), ranks=2) == approx(alone, rel=1e-6)


@pytest.mark.parametrize("pattern, places", [
    ("join_a_receiver", ["MPI_Recv", "thread 0 in pthread_join"]),
    ("receive_under_lock", ["MPI_Recv", "thread 1 in pthread_mutex_lock"]),
    ("lock_twice", ["pthread_join", "thread 1 in pthread_mutex_lock"]),
    ("receive_beside_heartbeat", ["MPI_Recv", "thread 1 in a sleep"])])
def test_a_deadlock_says_where_the_threads_are(run, pattern, places):
    message = run(pattern, ranks=2, status=3).stderr
    assert all(words in message for words in ["deadlock", *places]), message


def test_a_deadlock_behind_a_progress_thread_is_warned_of(build):
    with subprocess.Popen([MPISIM, "run", "--compute", "none", build("threads.c", "-pthread"),
                           "receive_beside_progress_thread"], stdin=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True) as job:
        first = job.stderr.readline()
        job.send_signal(signal.SIGINT)
        message = first + job.stderr.read()
    assert all(words in message for words in ["[polling]", "MPI_Recv", "thread 1 in"]), message


def test_a_library_may_wait_for_a_thread_while_it_loads(build, run):
    library = build("eager_library.c", "-shared", "-fPIC")
    run("load_library", env=os.environ | {"LIBRARY": str(library)})


def test_a_thread_that_overruns_its_stack_is_told_so(run):
    message = run("overrun_in_thread", "--stack-size", "1MiB", status=128 + signal.SIGSEGV).stderr
    assert "overran its stack of 1024 KiB" in message and "recurse" in message


@pytest.mark.parametrize("asked, expected", [({}, "1"), ({"OPENBLAS_NUM_THREADS": "3"}, "3")])
def test_openblas_has_one_thread_unless_asked(run, asked, expected):
    printed = run("print_blas_threads", env={"PATH": os.environ["PATH"], **asked}).stdout
    assert printed.split()[0] == expected


def test_futures_wait_in_simulated_time(build):
    done = mpisim("run", "-q", "-n", 1, build("futures.cpp", "-O0", "-pthread"))
    assert float(done.stdout) == approx(4, abs=1e-3)


def test_a_fiber_refuses_threads_that_would_call_at_once(run):
    assert "--isolation process" in run("late_sibling", "--isolation", "fiber", status=3).stderr


def test_a_program_started_alone_has_threads_too(build):
    subprocess.run([build("threads.c", "-pthread"), "reading_sibling"], check=True, timeout=120)


@pytest.fixture(scope="module", params=["libgomp", "libomp"])
def openmp_program(request, build, tmp_path_factory):
    if request.param == "libgomp":
        return build("openmp.c", "-fopenmp")
    program = tmp_path_factory.mktemp("libomp") / "openmp"
    flags = mpisim("cc", "-show", PROGRAMS / "openmp.c", "-fopenmp", "-o", program).stdout.split()
    if not shutil.which("clang") or subprocess.run(["clang", *flags[1:]]).returncode != 0:
        pytest.skip("clang or its OpenMP runtime is absent")
    return program


@pytest.mark.parametrize("work, compute, margin", [("declared", "none", 0.01),
                                                   ("measured", "measured", 0.35)])
@pytest.mark.parametrize("cores, units", [
    (4, {"even": 1, "serial_part": 2, "alternating": 3, "critical": 4, "dynamic": 1}),
    (1, {"even": 4, "serial_part": 5, "alternating": 3, "critical": 4, "dynamic": 4})])
def test_openmp_is_charged_to_the_ranks_cores(openmp_program, work, compute, margin, cores, units):
    done = mpisim("run", "-q", "-n", 1, "--compute", compute, *on_cores(cores),
                  openmp_program, work)
    printed = {name: float(value) for name, value in map(str.split, done.stdout.splitlines())}
    assert printed == approx({"threads": cores, "cores": cores, **units}, rel=margin)


def test_openmp_threads_hide_no_deadlock(openmp_program):
    message = mpisim("run", "-n", 1, openmp_program, "deadlock", status=3).stderr
    assert "deadlock" in message and "MPI_Recv" in message
