"""Each kind of mistake gets its diagnosis and its line, with no option asked for."""

import json
import re
import signal
import subprocess

import pytest

from harness import MPISIM, PROGRAMS, mpisim
from marked_lines import place


def diagnose(program, isolation, mode, status=3, ranks=4, options=(), folder=PROGRAMS):
    done = mpisim("run", "-q", "-n", ranks, "--compute", "none", "--isolation", isolation, *options,
                  program, mode, status=status, cwd=folder)
    return done.stderr


def assert_says(text, *parts):
    for part in parts:
        assert part in re.sub(r"\n {6,}", " ", text), text


@pytest.fixture
def program(build):
    return build("mistakes.c", "-g", "-O0")


DEADLOCKS = [
    ("all_receive", "all_receive", "4 ranks wait for each other in a cycle",
     "cycle: rank 0 -> rank 3 -> rank 2 -> rank 1 -> rank 0", "let one of them send first"),
    ("all_send", "all_send", "rank 3: blocked in MPI_Send to rank 0, tag 0",
     "A send may wait for its receive"),
    ("wrong_tag", "wrong_tag", "rank 0 waits for rank 1, which has already called MPI_Finalize",
     "near miss: rank 0 waits for tag 7, but rank 1 sent it tag 8", "the same tag",
     f"rank 1: a send at {place('other_tag')} in wrong_tag\n    sent 4 bytes with tag 8"),
    ("wrong_communicator", "wrong_communicator", "blocked in MPI_Probe",
     "near miss: rank 0 waits on MPI_COMM_WORLD, but rank 1 sent it tag 7 on copy [31m"),
    ("wrong_source", "wrong_source",
     "near miss: rank 0 waits for rank 1, but the message with tag 7 came from rank 2"),
    ("wrong_destination", "wrong_destination",
     "near miss: rank 0 waits for rank 1, which sent its message with tag 7 to rank 2"),
    ("wrong_call", "wrong_call", "what rank 0 sent it is part of a collective",
     f"rank 0: a collective call at {place('broadcast')}", "never matches a collective"),
    ("from_itself", "from_itself", "rank 0 waits for itself", "Check the peer's rank"),
    ("one_too_many", "one_too_many", "rank 0 waits for a message from any rank, but no rank sends"),
    ("wait_for_requests", "requests", "rank 0 and rank 1 wait for each other",
     "rank 1: blocked in MPI_Waitall for a receive from rank 0, tag 1",
     f"for a request of MPI_Irecv at {place('posted')}"),
    ("skipped_collective", "skipped",
     "MPI_Allreduce on MPI_COMM_WORLD waits for ranks 2-3, which never call it",
     f"ranks 2-3: blocked in MPI_Finalize for the other ranks to call it\n"
     f"    at {place('finalize')}"),
    ("skipped_nonblocking", "skipped_nonblocking",
     "MPI_Ibarrier on MPI_COMM_WORLD waits for rank 3",
     f"for a request of MPI_Ibarrier at {place('started')}"),
    ("behind_barrier", "behind_barrier", "rank 1 and rank 2 wait for each other",
     "ranks 0-1, 3: blocked in MPI_Barrier on MPI_COMM_WORLD\n",
     "missing: rank 2 never entered MPI_Barrier on MPI_COMM_WORLD"),
    ("different_roots", "roots", "the ranks disagree about MPI_Bcast", "the same root"),
    ("missing_post", "window", "4 ranks wait for each other", "blocked in MPI_Win_wait for rank 1"),
    ("missing_unlock", "lock", "blocked in MPI_Win_lock", "end an epoch before waiting"),
]


@pytest.mark.parametrize("case", DEADLOCKS, ids=lambda case: case[0])
def test_deadlock(program, isolation, case):
    mode, mark, *parts = case
    text = diagnose(program, isolation, mode)
    assert_says(text, "[deadlock]", f"    at {place(mark)} in {mode}\n", "hint: ", *parts)
    assert ("near miss" in text) == mode.startswith("wrong_")


def test_deadlock_on_a_file(program, isolation, tmp_path):
    assert_says(diagnose(program, isolation, "close_alone", folder=tmp_path), place("file"),
                "MPI_File_close waits for rank 1, which never calls it")


def test_a_deadlock_of_many_ranks_is_short(program):
    text = diagnose(program, "fiber", "all_receive", ranks=10000)
    assert_says(text, "10000 ranks wait for each other", "ranks 0-9999: blocked in MPI_Recv\n",
                "rank 0: from rank 9999",
                "rank 9996 -> ... -> rank 1 -> rank 0")
    assert len(text.splitlines()) < 12


def test_each_program_of_a_job_has_its_own_lines(program, build):
    text = mpisim("run", "-n", 1, program, "all_receive", ":", "-n", 1,
                  build("mistakes.cpp", "-g", "-O0"), "receive", status=3).stderr
    assert_says(text, place("all_receive"), place("receive", "mistakes.cpp"))


@pytest.mark.parametrize("flags", [("-g", "-O2"), ("-g", "-O0", "-no-pie")])
def test_lines_of_other_builds(build, isolation, flags):
    text = diagnose(build("mistakes.c", *flags), isolation, "all_receive")
    assert_says(text, f"at {place('all_receive')} in all_receive")
    assert "-g" not in text


def test_lines_in_a_shared_library(build, tmp_path):
    library = build("mistakes.c", "-g", "-O0", "-shared", "-fPIC")
    mpisim("cc", library, "-o", tmp_path / "program")
    assert_says(diagnose(tmp_path / "program", "process", "all_receive"), place("all_receive"))


def test_without_debugging_information_the_function_is_named(build, isolation):
    text = diagnose(build("mistakes.c", "-O0"), isolation, "wrong_tag")
    assert_says(text, "    in wrong_tag\n", "    in main\n")
    assert text.count("Compile with -g") == 1


@pytest.mark.parametrize("mode, party, cure", [
    ("bad_rank", "rank 3: MPI_Send", "Ranks run from 0 to size - 1"),
    ("bad_local_call", "rank 1: MPI_Comm_size", "MPI_COMM_NULL"),
    ("truncation", "rank 1: MPI_Recv", "[truncation]"),
    ("late_truncation", "rank 1: MPI_Waitall", "[truncation]"),
    ("no_buffer", "rank 1: MPI_Bcast", "on every rank that uses it"),
    ("no_epoch", "rank 1: MPI_Put", "MPI_Win_fence"),
    ("before_init", "rank 0: MPI_Comm_rank", "Call MPI_Init first"),
    ("after_finalize", ": MPI_Barrier", "Call MPI_Finalize last"),
])
def test_fatal_error(program, isolation, mode, party, cure):
    assert_says(diagnose(program, isolation, mode), f"{party} at {place(mode)}", "hint: ", cure)


def test_a_buffer_that_is_gone_when_it_is_copied(program):
    assert_says(diagnose(program, "process", "freed_buffer"), "was freed while in use",
                f"rank 0: MPI_Wait at {place('freed_buffer')}", "rank 1: a receive")


@pytest.mark.parametrize("mode, mark, status, cause", [
    ("null_pointer", "null_pointer", 128 + signal.SIGSEGV, "it used a null pointer"),
    ("null_function", "null_function", 128 + signal.SIGSEGV, "it used a null pointer"),
    ("bad_buffer", "bad_buffer", 128 + signal.SIGSEGV, "inside MPI"),
    ("failed_assertion", "assertion", 128 + signal.SIGABRT, "it aborted"),
    ("recursion", "recursion", 128 + signal.SIGSEGV, "it overran its stack of 1024 KiB"),
    ("early_exit", "early_exit", 3, "rank 1 exited with status 0 without calling MPI_Finalize"),
    ("give_up", "abort", 9, "rank 1 called MPI_Abort with code 9"),
])
def test_ending_has_a_backtrace(program, isolation, mode, mark, status, cause):
    done = mpisim("run", "--isolation", isolation, "--stack-size", "1MiB", program, mode,
                  status=status, cwd=PROGRAMS)
    assert_says(done.stderr, "error: rank 1 ", cause, f"at {place(mark)} in {mode}",
                f"called at {place('main')} in main\n")
    assert len(done.stderr.splitlines()) < 10
    assert done.stdout == "started\n"


def test_a_crash_behind_a_shell_is_still_a_crash(program):
    text = mpisim("run", "sh", "-c", '"$0" null_pointer; exit $?', program, status=139).stderr
    assert_says(text, "it used a null pointer", place("null_pointer"))


def test_polling_for_ever_is_warned_of_while_it_goes_on(program, isolation):
    with subprocess.Popen([MPISIM, "run", "--compute", "none", "--isolation", isolation, program,
                           "poll_for_ever"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True) as job:
        first = job.stderr.readline()
        assert job.poll() is None
        job.send_signal(signal.SIGINT)
        text = first + job.stderr.read()
    assert text.count("[polling]") == 1
    assert_says(text, "rank 0: polling with MPI_Test for a receive from rank 1, tag 7",
                place("poll"), "nothing can ever arrive", "but rank 1 sent it tag 8")


def test_polling_until_a_timer_ends_finishes(program, tmp_path):
    result = tmp_path / "result.json"
    text = diagnose(program, "fiber", "poll_long", status=0, options=["--json", result])
    assert_says(text, "mpisim: warning: ", "polling with MPI_Iprobe", place("timer"))
    assert [each["kind"] for each in json.loads(result.read_text())["findings"]] == ["polling"]


@pytest.mark.parametrize("mode", ["poll_briefly", "poll_for_a_sleeper", "none"])
def test_no_false_alarm(program, mode):
    assert diagnose(program, "fiber", mode, status=0) == ""


def test_findings_as_json(program, tmp_path):
    diagnose(program, "process", "wrong_tag", options=["--findings", tmp_path / "found.json"])
    result = json.loads((tmp_path / "found.json").read_text())
    [finding] = result["findings"]
    assert (result["exit_status"], finding["kind"], finding["severity"]) == (3, "deadlock", "error")
    receiver, others, sender = finding["parties"]
    assert (receiver["ranks"], receiver["call"]) == ([[0, 0]], "MPI_Recv")
    assert (others["ranks"], sender["ranks"]) == ([[1, 3]], [[1, 1]])
    assert "{file}:{line}".format(**receiver["frames"][0]) == str(PROGRAMS / place("wrong_tag"))


@pytest.mark.parametrize("mode, status, parts", [
    ("receive", 3, ["blocked in MPI_Recv", "in receive_from"]),
    ("local", 3, ["rank 1: MPI_Comm_size at"]),
    ("bounds", 2, ["rank 1 exited with status 2", "after a Fortran runtime error"]),
    ("crash", 139, ["rank 1 was killed by signal 11", "null pointer"]),
])
def test_fortran(build, isolation, mode, status, parts):
    source = "fortran/mistakes.f90"
    text = diagnose(build(source, "-g", "-O0", "-fcheck=bounds"), isolation, mode, status, ranks=2)
    assert_says(text, place(mode, source) + " in ", *parts)
    assert "Backtrace" not in text


def test_a_crash_in_a_fortran_call_points_to_ierror(build):
    source = "fortran/mistakes.f90"
    text = diagnose(build(source, "-g", "-O0", "-fcheck=bounds"), "process", "argument", 139)
    assert_says(text, "    in MPI_Barrier\n", place("argument", source), "ends in ierror")


def test_cxx_bindings(build, isolation):
    text = diagnose(build("mistakes.cpp", "-g", "-O0"), isolation, "receive", ranks=2)
    assert_says(text, f"at {place('receive', 'mistakes.cpp')} in receive")


def test_uncaught_exception(build, isolation):
    text = diagnose(build("mistakes.cpp", "-g", "-O0"), isolation, "throw", 134, ranks=2)
    assert_says(text, "did not catch an exception of type std::runtime_error (no convergence)",
                place("throw", "mistakes.cpp"), place("main", "mistakes.cpp"))
