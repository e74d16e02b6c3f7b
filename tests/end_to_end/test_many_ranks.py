"""Large jobs stay right and cheap, and those that cannot fit are told so at the start."""

import json
import os
import resource
import subprocess

import pytest

from harness import BUILD, mpisim

MPIEXEC = BUILD / "libexec" / "mpisim" / "mpi" / "bin" / "mpiexec"
MIB = 1 << 20
FIBERS = ("--isolation", "fiber")
# Room for a few stacks, so that the other ranks take turns on a common one.
FEW_STACKS = {resource.RLIMIT_AS: 600 * MIB}


@pytest.fixture
def program(build):
    return build("many_ranks.c", "-lm", "-fno-stack-clash-protection")


def run(*arguments, limits=None, **options):
    def set_limits():
        stack = resource.RLIMIT_STACK
        resource.setrlimit(stack, (8 * MIB, resource.getrlimit(stack)[1]))
        for kind, amount in (limits or {}).items():
            resource.setrlimit(kind, (amount, amount))

    return mpisim("run", "--compute", "none", *arguments, preexec_fn=set_limits, **options)


def run_on_a_host_with(file, content, *arguments):
    """The file only seems to hold that, in a mount namespace of the job's own."""
    apart = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*apart, "true"]).returncode != 0:
        pytest.skip("this host allows no mount namespace")
    pretend = ('mount -t tmpfs none /sys/fs/cgroup && '
               'mkdir -p "${1%/*}" && echo "$2" > "$1" && shift 2 && exec "$@"')
    command = [file, content, BUILD / "bin" / "mpisim", "run", "--compute", "none", *arguments]
    return subprocess.run([*apart, "sh", "-c", pretend, "sh", *map(str, command)],
                          capture_output=True, text=True)


@pytest.mark.parametrize("platform", ["gige", "infiniband"])
def test_large_messages_reach_buffers_on_a_common_stack(program, platform):
    run("-n", 100, "-p", platform, program, "shift", 50000, limits=FEW_STACKS)


@pytest.mark.parametrize("platform, model", [
    ("gige", "flow"), ("infiniband", "flow"), ("infiniband", "loggp"), ("myrinet", "packet")])
def test_copies_that_are_put_off_are_made_before_either_end_goes_on(build, platform, model):
    run("-n", 128, "-p", platform, "--model", model, *FIBERS, build("reused_buffers.c"))


def test_a_common_stack_changes_no_result(build):
    arguments = ("-n", 70, "--ppn", 4, build("traffic.c"))
    assert run(*arguments, limits=FEW_STACKS).stdout == run(*arguments).stdout != ""


def test_a_deadlock_on_a_common_stack_names_each_ranks_call(program):
    errors = run("-n", 100, program, "deadlock", limits=FEW_STACKS, status=3).stderr
    assert "ranks 0-49: blocked in MPI_Recv from rank 0, tag 0" in errors
    assert "ranks 50-99: blocked in MPI_Recv from rank 0, tag 1" in errors


def test_a_very_large_job_takes_under_6_kb_of_address_space_a_rank(program):
    ranks = 70000
    run("-n", ranks, "--ppn", 8, "--model", "loggp", program, "shift", 2,
        limits={resource.RLIMIT_AS: 100 * MIB + 6000 * ranks})


@pytest.mark.parametrize("limits", [{}, FEW_STACKS], ids=["own", "common"])
@pytest.mark.parametrize("frame", [9 * MIB, 20 * MIB, 100 * MIB])
def test_a_frame_that_leaps_the_guard_is_named(program, limits, frame):
    done = run("-n", 100, program, "frame", frame, limits=limits, status=139)
    assert "rank 99" in done.stderr
    assert "overran its stack of 8192 KiB" in done.stderr and "--stack-size" in done.stderr


@pytest.mark.parametrize("limits", [{}, FEW_STACKS], ids=["own", "common"])
def test_a_stack_of_the_programs_making_is_no_overrun(build, limits):
    arguments = ("-n", 100, *FIBERS, build("coroutine.c"))
    run(*arguments, limits=limits)
    errors = run(*arguments, "crash", limits=limits, status=139).stderr
    assert "rank 99" in errors and "overran" not in errors


def test_stack_size_makes_room(program, isolation):
    arguments = ("--isolation", isolation, program, "frame", 12 * MIB)
    run(*arguments, status=139)
    run("--stack-size", "16MiB", *arguments)


@pytest.mark.parametrize("size", ["0", "8", "-1MiB", "large", "9000GiB"])
def test_a_senseless_stack_size_is_refused(program, size):
    assert "--stack-size" in run(f"--stack-size={size}", program, "none", status=2).stderr


def test_each_fiber_keeps_its_rounding_mode(program):
    run("-n", 4, *FIBERS, program, "rounding")


def test_packets_to_many_receivers_keep_their_order(program):
    run("-n", 40, "-p", "infiniband", "--ppn", 4, *FIBERS, program, "order")


def test_a_large_split_sorts_by_color_key_and_rank(program):
    run("-n", 1500, program, "irregular")


def test_the_traffic_of_a_split_grows_little_faster_than_the_ranks(program, tmp_path):
    def bytes_sent(ranks):
        run("-n", ranks, "--model", "loggp", "--json", tmp_path / "run.json", program, "columns")
        return json.loads((tmp_path / "run.json").read_text())["bytes"]

    assert bytes_sent(20000) < 15 * bytes_sent(2000)


@pytest.mark.parametrize("options, limits, limit_name, way_out", [
    (("-n", 1000000, "--ppn", 8), {resource.RLIMIT_AS: 600 * MIB}, "`ulimit -v`", "fewer ranks"),
    (("-n", 70, "--stack-size", "1GiB"), {resource.RLIMIT_DATA: 600 * MIB}, "`ulimit -d`",
     "smaller --stack-size"),
    (("-n", 5000000, "--ppn", 8, "--isolation", "process"), {}, "processes, but",
     "--isolation fiber"),
    (("--stack-size", "64MiB"), {resource.RLIMIT_STACK: 8 * MIB}, "`ulimit -Hs`", "Ask for less"),
])
def test_a_job_that_cannot_fit_is_refused(program, options, limits, limit_name, way_out):
    errors = run(*options, program, "none", limits=limits, status=2).stderr
    assert limit_name in errors and way_out in errors


@pytest.mark.parametrize("file, content, options, limit_name", [
    ("/sys/fs/cgroup/pids.max", 40, ("-n", 50), "the control group's pids.max allows 40"),
    ("/sys/fs/cgroup/memory.max", 100 * MIB, ("-n", 1000000, "--ppn", 8),
     "the control group's memory.max"),
    ("/sys/fs/cgroup/memory/memory.limit_in_bytes", 100 * MIB, ("-n", 1000000, "--ppn", 8),
     "the control group's memory.limit_in_bytes"),
])
def test_a_control_groups_limit_is_named(program, file, content, options, limit_name):
    done = run_on_a_host_with(file, content, *options, program, "none")
    assert done.returncode == 2 and limit_name in done.stderr, done.stderr


def test_static_data_counts_against_memory(build, tmp_path):
    source = tmp_path / "static.c"
    source.write_text("#include <mpi.h>\nchar large[1 << 30];\n"
                      "int main() { MPI_Init(0, 0); return MPI_Finalize(); }")
    errors = run("-n", 100000, *FIBERS, build(source), status=2).stderr
    assert "107.4 TB of memory" in errors and "--isolation process" in errors


@pytest.mark.skipif(os.getuid() == 0, reason="Linux does not hold root to `ulimit -u`")
def test_too_many_processes_for_the_user_are_refused(program):
    assert "`ulimit -u`" in run("-n", 60, program, "none", status=2,
                                limits={resource.RLIMIT_NPROC: 50}).stderr


@pytest.mark.parametrize("hard_limit, status", [(40, 2), (200, 0)])
def test_labelled_output_needs_open_files(program, hard_limit, status):
    done = subprocess.run(
        [MPIEXEC, "-l", "-n", "30", program, "none"], capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, hard_limit)))
    assert done.returncode == status, done.stderr
    assert ("`ulimit -Hn`" in done.stderr) == (status == 2)
