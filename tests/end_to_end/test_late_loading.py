"""Programs that start through a wrapper, load MPI late, or bring libraries of their own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import BUILD, PROGRAMS, mpisim
from needs import needs_mpich

pytestmark = needs_mpich

OPENS_MPI = (PROGRAMS / "opens_mpi.c").read_text()
ON_MPISIM = "2 ranks on mpisim\n" * 2
KEEP = "-Wl,--no-as-needed"
OWN_RPATH = "-Wl,--disable-new-dtags,-rpath,$ORIGIN"


def compile_c(output, text, *flags):
    output.parent.mkdir(exist_ok=True)
    subprocess.run(["cc", "-xc", "-", "-xnone", "-o", output, *flags], input=text, text=True,
                   cwd=output.parent, check=True)
    return output


def library(output, *flags, text="int unused;"):
    return compile_c(output, text, "-shared", "-fPIC", f"-Wl,-soname,{output.name}", KEEP, *flags)


def system_library(name):
    return Path(subprocess.check_output(["cc", f"-print-file-name={name}"], text=True).strip())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """`late` opens what it is told to, and `linked` has MPICH among its own libraries."""
    folder = tmp_path_factory.mktemp("late")
    compile_c(folder / "late", OPENS_MPI, "-Wl,--enable-new-dtags,-rpath,$ORIGIN/modules")
    compile_c(folder / "linked", OPENS_MPI, KEEP, "-lmpich")
    library(folder / "modules/module.so", "-lmpich")
    library(folder / "tool.so", text='#include <stdio.h>\n'
            '__attribute__((constructor)) void greet(void) { fputs("tool\\n", stderr); }')
    return folder


@pytest.fixture(params=["simulated", "native"])
def run(request, folder):
    way = ["--native"] if request.param == "native" else []
    return lambda *command, **options: mpisim("run", "-q", *way, *command, cwd=folder, **options)


@pytest.mark.parametrize("name", [
    "libmpich.so.12", "libmpich.so", "libmpi.so.12", "module.so", "./modules/module.so", "path"])
def test_dlopen(run, name):
    """The module lies on the run path of dlopen's caller."""
    name = system_library("libmpich.so").resolve() if name == "path" else name
    assert run("./late", name).stdout == ON_MPISIM


@pytest.mark.parametrize("line", [
    "time -p timeout 100 nice {}",
    "hostname >/dev/null; {} | cat; true",
    "LD_LIBRARY_PATH=/nowhere {}",
    "unset LD_PRELOAD LD_LIBRARY_PATH; exec {}",
    "env LD_PRELOAD= {}",
    "env -i {}",
    f"{shlex.quote(sys.executable)} -c 'import os, sys; "
    "os.waitpid(os.posix_spawn(sys.argv[1], sys.argv[1:], dict()), 0)' {}",
])
def test_wrappers(run, line):
    assert run("bash", "-c", line.format("./linked ./modules/module.so")).stdout == ON_MPISIM


def test_a_wrapper_runs_one_program_after_another(run):
    assert run("sh", "-ec", "./late module.so; ./late libmpi.so.12").stdout == ON_MPISIM * 2


def test_a_wrappers_own_variables_stay(run, folder):
    done = run("env", "LD_LIBRARY_PATH=/mine", f"LD_PRELOAD={folder}/tool.so",
               'AFTER_INIT=echo "child $LD_LIBRARY_PATH $LD_PRELOAD"', "./late", "module.so")
    assert sorted(done.stdout.splitlines()) == sorted(
        ["2 ranks on mpisim", f"child /mine {folder}/tool.so"] * 2)
    assert done.stderr == "tool\n" * 4


def test_a_wrapper_and_a_prefix_with_a_space(folder, tmp_path):
    prefix = tmp_path / "my tools"
    for part in "bin", "lib", "libexec":
        shutil.copytree(BUILD / part, prefix / part, symlinks=True)
    done = subprocess.run([prefix / "bin/mpisim", "run", "-q", "env", "LD_LIBRARY_PATH=/nowhere",
                           "./late", "module.so"], cwd=folder, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (ON_MPISIM, "")


def test_a_wrapper_may_run_a_job_of_its_own(folder, isolation):
    inner = [BUILD / "bin/mpisim", "run", "-q", "--isolation", isolation, "-n", 3, "./late"]
    done = mpisim("run", "-q", "-n", 1, "env", *inner, "module.so", cwd=folder)
    assert done.stdout == "3 ranks on mpisim\n" * 3


def test_an_old_copy_of_the_variables_makes_no_second_rank(run):
    script = ("import ctypes, os, subprocess; mpi = ctypes.CDLL('libmpich.so'); "
              "mpi.MPI_Init(None, None); subprocess.run(['env'], env=os.environ); "
              "mpi.MPI_Finalize()")
    clean = {"PATH": os.environ["PATH"]}
    variables = run(sys.executable, "-c", script, env=clean).stdout
    assert "PATH=" in variables
    assert not re.search("^(LD_PRELOAD|MPISIM_CHANNEL|PMI_FD)=", variables, re.MULTILINE)


@pytest.fixture(scope="module")
def with_older_library(tmp_path_factory):
    """Beside the program lie a libstdc++ of long ago, and an MPICH and a UCX that cannot work."""
    folder = tmp_path_factory.mktemp("older")
    (folder / "versions").write_text("GLIBCXX_3.4 { global: *; };")
    library(folder / "libstdc++.so.6", "-Wl,--version-script=versions")
    for name in "libmpi.so.12", "libucp.so.0", "libuct.so.0", "libucs.so.0", "libucm.so.0":
        library(folder / name)
    return compile_c(folder / "program", OPENS_MPI, KEEP, OWN_RPATH, "libstdc++.so.6",
                     "libmpi.so.12"), "libmpi.so.12"


@pytest.fixture(scope="module")
def with_newer_library(tmp_path_factory):
    """Only a module needs it. It has every version of the system's, and one more."""
    folder = tmp_path_factory.mktemp("newer")
    system = system_library("libstdc++.so.6").resolve()
    listing = subprocess.check_output(["readelf", "--version-info", system], text=True)
    versions = re.findall(r"Index: .* Name: ((?:GLIBCXX|CXXABI)\S+)", listing)
    (folder / "versions").write_text("".join(f"{name} {{}};" for name in versions)
                                     + "GLIBCXX_9 { global: novelty; };")
    # The code is the system's, under another name.
    (folder / "libstdc++.so.X").write_bytes(
        system.read_bytes().replace(b"libstdc++.so.6\0", b"libstdc++.so.X\0"))
    library(folder / "libstdc++.so.6", "-Wl,--version-script=versions", OWN_RPATH,
            "libstdc++.so.X", text="int novelty;")
    module = library(folder / "module.so", "libstdc++.so.6", "-lmpich", OWN_RPATH,
                     text="extern int novelty; int* use = &novelty;")
    return compile_c(folder / "program", OPENS_MPI, OWN_RPATH), module


@pytest.mark.parametrize("wrapper", [[], ["env"]])
@pytest.mark.parametrize("kind", ["with_older_library", "with_newer_library"])
def test_a_program_with_its_own_libraries(run, request, kind, wrapper):
    assert run(*wrapper, *request.getfixturevalue(kind)).stdout == ON_MPISIM


def test_open_mpi_that_is_loaded_late(run, tmp_path):
    open_mpi = library(tmp_path / "libmpi.so.40")
    module = library(tmp_path / "module.so", "libmpi.so.40", "-lmpich", OWN_RPATH)
    message = run("./late", module, status=2).stderr
    assert f"it has loaded Open MPI ({open_mpi})" in message and "mpisim cc" in message
    (tmp_path / "libmpi.so").symlink_to(open_mpi)
    assert "Open MPI" in run("./late", tmp_path / "libmpi.so", status=1).stderr


def test_a_static_mpi_behind_a_wrapper(run, tmp_path):
    text = '#include <stdio.h>\nint main() { puts("%s"); }'
    with_mpi = compile_c(tmp_path / "with", text % "MPIR_Err_create_code", "-static")
    done = run("env", with_mpi, status=2)
    assert done.stdout == "" and f"{with_mpi}: its MPI library is statically linked" in done.stderr
    assert run("env", compile_c(tmp_path / "tool", text % "fine", "-static")).stdout == "fine\n" * 2
