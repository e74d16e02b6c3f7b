"""--check, --buffering and --shuffle, and what is found without them."""

import json
import re
import subprocess

import pytest

from harness import BUILD, PROGRAMS, SOURCE, mpisim
from marked_lines import place
from test_outside_cases import CASES

pytestmark = pytest.mark.usefixtures("in_empty_folder")

MISTAKES = "checked_mistakes.c"
F08_MISTAKES = "fortran/f08_mistakes.f90"

# The mode, its kind of finding, and words that the finding must have.
ERRORS = [
    ("order", "collective-order", "MPI_Barrier", "MPI_Bcast"),
    ("nonblocking", "collective-order", "MPI_Ibarrier"),
    ("root_alone", "collective-order", "only some ranks call MPI_", "ended without that call"),
    ("constructor", "collective-order", "MPI_Comm_dup", "MPI_Win_create"),
    ("fence", "collective-order", "MPI_Win_fence", "MPI_Win_free"),
    ("root", "collective-root", "root is 0", "root is 1"),
    ("inter_root", "collective-root", "root is MPI_ROOT"),
    ("op", "collective-operation", "op is MPI_MAX", "op is MPI_SUM"),
    ("size", "collective-size", "sends 2 MPI_INT", "expects 4 MPI_INT"),
    ("total", "collective-size", "sends 2 MPI_INT", "expects 8 MPI_INT"),
    ("gatherv", "collective-size", "expects 2 MPI_INT from rank 2"),
    ("pair", "collective-size", "expects 2 MPI_INT from rank 1", "sends 1 MPI_INT to rank 2"),
    ("edge", "collective-size", "sends 1 MPI_INT to rank 2"),
    ("dims", "collective-argument", "dims[0] is 4", "dims[0] is 2"),
    ("types", "type-mismatch", "3 MPI_FLOAT", "3 MPI_INT"),
    ("leaf", None, "sendbuf must not be MPI_IN_PLACE", "only at the root"),
    ("float", "type-mismatch", "sent 4 MPI_INT with tag 7", "room for 8 MPI_FLOAT"),
    ("struct", "type-mismatch", "sent 1 MPI_INT, 1 MPI_FLOAT, 1 MPI_INT, 1 MPI_FLOAT"),
    ("long", None, "has 32 bytes", "only 16", "sent 8 MPI_INT with tag 7", "MPI_Probe"),
    ("changed", "send-buffer-changed", "MPI_Isend"),
    ("restarted", "send-buffer-changed", "MPI_Send_init"),
    ("reduced", "send-buffer-changed", "MPI_Iallreduce"),
    ("columns", "buffer-overlap", "two pending receives"),
    ("displs", "buffer-overlap", "receives twice"),
    ("ring", "buffer-aliasing", "still sends from it"),
    ("both", "buffer-aliasing", "MPI_Sendrecv_replace"),
    ("shifted", "buffer-aliasing", "MPI_IN_PLACE"),
    ("epoch", None, "no access epoch is open", "between two calls of MPI_Win_fence"),
    ("unreceived", "message-not-received", "sent 2 MPI_INT with tag 5"),
    ("unwaited", "request-not-completed", "a receive from rank 0, tag 0"),
]
WARNINGS = [
    ("bytes", "type-mismatch", "room for 16 MPI_BYTE"),
    ("alike", "type-mismatch", "stored alike", "MPI_INT32_T"),
    ("in_place", "collective-in-place", "sendbuf is MPI_IN_PLACE"),
    ("leaks", "handle-leak", "3 datatype handles were never freed", "MPI_File_close"),
]


def run_mistake(build, mode, *options, status):
    """Gives what mpisim says, once that is known to show the lines that are marked for `mode`."""
    said = mpisim("run", "-q", "-n", 4, "--compute", "none", *options,
                  build(MISTAKES, "-g", "-O0"), mode, status=status).stderr
    lines = [number for number, line in enumerate((PROGRAMS / MISTAKES).open(), 1)
             if re.search(rf";\s+//[ \w]* {mode}\b|;\s+// {mode}\b", line)]
    assert lines
    for number in lines:
        assert re.search(rf"{MISTAKES}:{number}\b", said), said
    return said


@pytest.mark.parametrize("case", ERRORS + WARNINGS, ids=lambda case: case[0])
def test_mistake(build, isolation, case):
    mode, kind, *words = case
    is_error = case in ERRORS
    said = run_mistake(build, mode, "--check", "--isolation", isolation,
                       status=3 if is_error else 0)
    for word in words:
        assert word in said
    assert kind is None or f"[{kind}]" in said
    assert "hint: " in said
    assert said.count("mpisim: error: ") == is_error, said


@pytest.mark.parametrize("mode, status, words", [
    ("long", 3, "sent 32 bytes with tag 7"),
    ("size", 0, "run with --check"),
    ("root", 0, "Run with --check"),
    ("arrived", 0, "[message-not-received]"),
    ("unwaited", 0, "[request-not-completed]"),
])
def test_found_by_default(build, isolation, mode, status, words):
    assert words in run_mistake(build, mode, "--isolation", isolation, status=status)


@pytest.mark.parametrize("mode", ["float", "changed", "columns", "leaks", "head_on"])
def test_silent_by_default(build, mode):
    assert mpisim("run", "-q", "-n", 4, build(MISTAKES, "-g", "-O0"), mode).stderr == ""


def test_unchecked_collectives_point_to_check(build):
    done = mpisim("run", "-q", "-n", 4, build(MISTAKES, "-g", "-O0"), "order", status=3)
    assert "--check" in done.stderr


def test_reliance_on_buffering(build, isolation):
    said = run_mistake(build, "head_on", "--buffering", "none", "--isolation", isolation, status=3)
    assert "deadlock" in said and "the program relies on buffering" in said


@pytest.mark.parametrize("platform", ["gige", "infiniband"])
def test_checking_is_silent_and_changes_no_figure(build, isolation, platform):
    def figures(*options):
        done = mpisim("run", "-q", "-n", 4, "-p", platform, "--compute", "none", "--isolation",
                      isolation, "--json", "run.json", *options, build("checked_correct.c"))
        assert done.stderr == ""
        with open("run.json") as file:
            result = json.load(file)
        return done.stdout, result["simulated_seconds"], result["messages"], result["bytes"]

    assert figures("--check") == figures()
    figures("--check", "--buffering", "none", "--shuffle")


@pytest.mark.parametrize("mode, kind", [
    ("root", "collective-root"), ("wait", "deadlock"), ("changed", "send-buffer-changed")])
def test_mistake_through_mpi_f08(build, isolation, mode, kind):
    program = build(F08_MISTAKES, "-g", "-O0")
    said = mpisim("run", "--check", "--isolation", isolation, program, mode, status=3).stderr
    assert f"[{kind}]" in said and f"{place(mode, F08_MISTAKES)} in f08_mistakes" in said


def test_copies_of_array_sections_do_not_overlap(build):
    assert mpisim("run", "-q", "--check", build(F08_MISTAKES, "-g", "-O0"), "none").stderr == ""


def test_native_runs_take_only_buffering(build):
    mpisim("run", "-n", 4, "--native", "--buffering", "none", build("checked_correct.c"))
    for options in (["--native", "--check"], ["--native", "--shuffle"],
                    ["--native=mpich", "--buffering", "none"], ["--buffering", "some"]):
        refusal = mpisim("run", *options, "true", status=2).stderr
        assert next(word for word in reversed(options) if word.startswith("--")) in refusal


def test_other_commands_take_the_options(build):
    program = build(MISTAKES, "-g", "-O0")
    done = subprocess.run([next(BUILD.glob("**/mpiexec")), "--check", "-n", "4", program, "float"],
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 3 and "[type-mismatch]" in done.stderr
    bench = ["bench", "pingpong", "--sizes", 8, "-q"]
    assert mpisim(*bench, "--check").stdout == mpisim(*bench).stdout
    assert mpisim(*bench, "--buffering", "none").stdout != mpisim(*bench).stdout


@pytest.mark.parametrize("command",
                         ["halo 1024 3", "halo --grid 64 3", "heat 64 3", "transpose 64"])
def test_example_has_no_finding(build, command):
    name, *arguments = command.split()
    program = build(SOURCE / "examples" / f"{name}.c", "-lm")
    assert mpisim("run", "-q", "-n", 4, "--check", program, *arguments).stderr == ""


@pytest.mark.skipif(not CASES, reason="the outside cases are absent")
@pytest.mark.parametrize("case", CASES, ids=[path.stem for path in CASES])
def test_outside_case_has_no_error(build, case):
    ranks = case.read_text().splitlines()[0].split()[-1]
    libraries = [str(build(source, "-shared", "-fPIC"))
                 for source in case.parent.glob(f"{case.stem}.lib.c")]
    program = build(case, "-pthread", *libraries)
    assert mpisim("run", "-n", ranks, "--check", program).stdout == "ok\n"


def wildcards(build, ranks, argument, *options):
    done = mpisim("run", "-q", "-n", ranks, "--compute", "none", *options, build("wildcards.c"),
                  argument)
    assert done.stderr == ""
    return done.stdout.strip()


def test_shuffle_lets_a_late_sender_win(build):
    assert wildcards(build, 3, "races") == "1111"
    winners = [wildcards(build, 3, "races", "--shuffle", "--seed", seed, "--isolation", "fiber")
               for seed in range(20)]
    assert [set(way) for way in zip(*winners)] == [{"1", "2"}] * 4


def test_shuffle_with_threads_that_probe_for_the_same_message(build):
    assert mpisim("run", "-q", "--shuffle", build("rival_probes.c", "-pthread")).stderr == ""


def test_shuffle_is_legal_and_repeats(build):
    orders = set()
    for seed in range(12):
        options = ["--shuffle", "--seed", seed, "--buffering", ["eager", "none"][seed % 2]]
        on_fibers = wildcards(build, 5, seed // 4, *options, "--isolation", "fiber")
        assert on_fibers == wildcards(build, 5, seed // 4, *options, "--isolation", "process",
                                      "--check")
        orders.add(on_fibers.split()[0])
    assert len(orders) == 12
