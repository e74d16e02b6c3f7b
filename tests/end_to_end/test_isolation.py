"""A rank is a world of its own, whether it is a process or a fiber, and both give the same run."""

import json

import pytest

from harness import mpisim


def run(tmp_path, *arguments, **options):
    results = tmp_path / "results.json"
    done = mpisim("run", "--compute", "none", "--json", results, *arguments, **options)
    return done, json.loads(results.read_text())


# With -fPIC, libc's and libstdc++'s variables stay in their libraries.
@pytest.mark.parametrize("flags", [(), ("-fPIC",), ("-no-pie", "-Wl,-z,norelro")])
def test_state_is_private(build, tmp_path, flags):
    arguments = ("-n", 3, build("private_state.cpp", *flags), "", "-ab", "x y", "--name", "z", "w")
    outputs = [run(tmp_path, "--isolation", kind, *arguments, input="one two\n")[0]
               for kind in ("process", "fiber")]
    assert "warning" not in outputs[1].stderr
    assert outputs[0].stdout == outputs[1].stdout
    assert [outputs[1].stderr.count(f"{rank} still") for rank in range(3)] == [1, 0, 1]
    lines = outputs[1].stdout.splitlines()
    assert lines.count("built") == 3
    for expected in ("0 static 2 100", "2 static 1 102", "1 exception 1", "2 destroyed 42",
                     "1 options a= b= n=z [] [x y] [w]", "0 streams 3.1 one two",
                     "2 streams 3.142 none none", "1 year 71", "0 log", "2 log"):
        assert expected in lines
    assert any(line.startswith("1 libc 101 b1 ") for line in lines)


@pytest.mark.parametrize("options", [("-p", "gige"), ("-p", "myrinet", "--ppn", 3)])
def test_runs_repeat_exactly(build, tmp_path, options):
    runs = [run(tmp_path, "-n", 10, *options, "--isolation", kind, build("traffic.c"))
            for kind in ("process", "process", "fiber", "fiber")]
    assert len(runs[0][0].stdout.splitlines()) == 120
    assert len({done.stdout for done, _ in runs}) == 1
    assert len({(of["simulated_seconds"], of["messages"], of["bytes"]) for _, of in runs}) == 1


@pytest.mark.parametrize("ranks, expected", [(64, "process"), (65, "fiber")])
def test_auto_takes_fibers_for_large_jobs(build, tmp_path, ranks, expected):
    program = build("traffic.c")
    assert run(tmp_path, "-n", ranks, program)[1]["isolation"] == expected


@pytest.mark.parametrize("body, flags, reason", [
    ('if (argc > 5) setenv("A", "B", 1);', (), "setenv"),
    ("if (argc > 5) fork();", (), "fork"),
    ("static volatile char large[1 << 20]; large[argc] = 1;", (), "static data"),
    ("", ("-Wl,--no-as-needed", "-lelf"), "libelf"),
])
def test_auto_says_why_it_takes_processes(build, tmp_path, body, flags, reason):
    source = tmp_path / "hazard.c"
    source.write_text("#include <mpi.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                      f"int main(int argc, char** argv) {{ {body}\n"
                      "MPI_Init(&argc, &argv); return MPI_Finalize(); }")
    done, results = run(tmp_path, "-n", 65, build(source, *flags))
    assert results["isolation"] == "process"
    assert reason in done.stderr


def test_forced_fibers_warn_of_a_hazard(build, tmp_path):
    done, _ = run(tmp_path, "--isolation", "fiber", build("endings.c"), "quietly")
    assert "fibers may give this program wrong results" in done.stderr


def test_children_of_a_rank_are_ordinary(build, isolation, tmp_path):
    source = tmp_path / "parent.c"
    source.write_text('#include <mpi.h>\n#include <stdlib.h>\nint main() { MPI_Init(0, 0);\n'
                      'int failed = system("env"); MPI_Finalize(); return failed; }')
    done, _ = run(tmp_path, "-n", 1, "--isolation", isolation, build(source))
    assert "PATH=" in done.stdout
    assert "libmpisim" not in done.stdout and "MPISIM_RANK" not in done.stdout


def test_libraries_children_and_environment_belong_to_a_rank(build, tmp_path):
    library = build("process_features.c", "-DLIBRARY", "-shared", "-fPIC")
    done, _ = run(tmp_path, "-n", 70, build("process_features.c", str(library)))
    assert set(done.stdout.splitlines()) == {f"rank{rank} {rank + 100} {rank + 1} 50.0"
                                             for rank in range(70)}


def test_a_rank_has_a_whole_stack(build, isolation, tmp_path):
    source = tmp_path / "deep.c"
    source.write_text("#include <mpi.h>\nint main() { char large[6 << 20]; int rank;\n"
                      "MPI_Init(0, 0); MPI_Comm_rank(MPI_COMM_WORLD, &rank); large[0] = 9 - rank;\n"
                      "MPI_Bcast(large, sizeof large, MPI_CHAR, 0, MPI_COMM_WORLD);\n"
                      "MPI_Finalize(); return large[0]; }")
    run(tmp_path, "-n", 3, "--isolation", isolation, build(source), status=9)


@pytest.mark.parametrize("name, text, reason", [
    ("closes.c", "#include <mpi.h>\n#include <unistd.h>\n"
                 "int main() { MPI_Init(0, 0); close(1); return MPI_Finalize(); }", "descriptor"),
    ("prints.f90", "use mpi\ncall mpi_init(i)\nprint *, met()\ncall mpi_finalize(i)\ncontains\n"
                   "function met()\ncall mpi_barrier(mpi_comm_world, met)\nend\nend\n", "write"),
])
def test_fibers_stop_rather_than_go_wrong(build, tmp_path, name, text, reason):
    (tmp_path / name).write_text(text)
    errors = mpisim("run", "-n", 65, build(tmp_path / name), status=3).stderr
    assert reason in errors and "--isolation process" in errors


def test_a_frame_without_probes_cannot_reach_another_stack(build, tmp_path):
    source = tmp_path / "leap.c"
    source.write_text("#include <mpi.h>\nint main(int argc, char** argv) { MPI_Init(0, 0);\n"
                      "volatile char frame[argc * 12000000]; frame[0] = 1; MPI_Finalize(); }")
    program = build(source, "-fno-stack-clash-protection")
    assert "overran its stack" in mpisim("run", "-n", 65, program, status=139).stderr
