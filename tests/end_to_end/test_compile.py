"""The compiler wrappers, and what build systems find after `mpisim env`."""

import os
import shlex
import shutil
import subprocess

import pytest

from cli_checks import assert_one_message, environment
from harness import BUILD, mpisim

SOURCES = {
    "host.c": """#include <mpi.h>
#include <stdio.h>
int main(void) {
  char host[MPI_MAX_PROCESSOR_NAME];
  int length;
  MPI_Init(NULL, NULL);
  MPI_Get_processor_name(host, &length);
  puts(host);
  return MPI_Finalize();
}
""",
    "host.f90": """program host_name
  use mpi
  character(MPI_MAX_PROCESSOR_NAME) :: host
  call MPI_Init(ierror)
  call MPI_Get_processor_name(host, length, ierror)
  print '(a)', host(1:length)
  call MPI_Finalize(ierror)
end
""",
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.20)
project(host ${LANGUAGES})
find_package(MPI REQUIRED)
add_executable(host ${SOURCE})
list(GET LANGUAGES 0 language)
target_link_libraries(host MPI::MPI_${language})
enable_testing()
add_test(NAME two COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2 $<TARGET_FILE:host>)
set_tests_properties(two PROPERTIES PASS_REGULAR_EXPRESSION node1)
""",
    "configure.ac": """AC_INIT([host], [1])
AC_PROG_CC([mpicc])
AC_CHECK_HEADER([mpi.h], [], [AC_MSG_ERROR([no mpi.h])])
AC_CHECK_FUNC([MPI_Init], [], [AC_MSG_ERROR([no MPI_Init])])
AC_CONFIG_FILES([compile])
AC_OUTPUT
""",
    "compile.in": "@CC@ @CFLAGS@ host.c -o host @LIBS@\n",
}


def install(prefix):
    for folder in "bin", "include", "lib", "libexec":
        shutil.copytree(BUILD / folder, prefix / folder, symlinks=True)
    return prefix


@pytest.fixture(scope="module")
def with_spaces(tmp_path_factory):
    return install(tmp_path_factory.mktemp("moved") / "my tools")


@pytest.fixture(scope="module")
def with_quotes(tmp_path_factory):
    return install(tmp_path_factory.mktemp("moved") / "it's \"$HOME\", `x` & y")


@pytest.fixture
def shell(tmp_path):
    """Runs a script among SOURCES after `mpisim env`, and returns its output."""
    for name, text in SOURCES.items():
        (tmp_path / name).write_text(text)

    def run(prefix, script):
        done = subprocess.run(["sh", "-ec", f'eval "$("$0" env)"; {script}', prefix / "bin/mpisim"],
                              cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def shown(*arguments, **variables):
    return shlex.split(mpisim(*arguments, env=environment(**variables)).stdout)


def test_show_has_link_flags_only_when_linking():
    assert "-lmpisim" in shown("cc", "-show")
    assert shown("cc", "-show", "a.o")[-1] == "-lmpisim"
    for stop in "-c", "-E", "-S", "-MM":
        assert shown("cc", stop, "-show", "a.c")[-2:] == [stop, "a.c"]
    assert "-lmpisim" not in shown("cc", "-compile-info") + shown("cc", "--showme:compile")
    assert "-lmpisim" in shown("cc", "-link_info")
    assert shown("cc", "-showme:incdirs") == [str(BUILD.resolve() / "include" / "mpisim")]


def test_show_is_quoted_for_the_shell():
    words = ["a b.c", "-DTEXT=\"it's $x\"", "-I/c d", "", "*"]
    assert shown("cc", "-show", "-c", *words)[-len(words):] == words


def test_flags_for_fibers_and_for_fortran():
    for wrapper in "cc", "cxx", "fort":
        flags = shown(wrapper, "-show")
        assert "-fstack-clash-protection" in flags
        assert ("-fallow-argument-mismatch" in flags) == (wrapper == "fort")


@pytest.mark.parametrize("wrapper, suffix", [("cc", "CC"), ("cxx", "CXX"), ("fort", "FC")])
def test_variables_choose_the_compiler(wrapper, suffix):
    variables = {f"MPICH_{suffix}": "theirs"}
    assert shown(wrapper, "-show", **variables)[0] == "theirs"
    variables[f"MPISIM_{suffix}"] = "ccache ours"
    assert shown(wrapper, "-show", **variables)[:2] == ["ccache", "ours"]


@pytest.mark.parametrize("wrapper, option", [
    ("cc", "-cc"), ("cxx", "-cxx"), ("fort", "-fc"), ("fort", "-f90"), ("fort", "-f77")])
def test_an_option_chooses_the_compiler(wrapper, option):
    words = shown(wrapper, "-show", f"{option}=ccache mine", MPISIM_CC="other")
    assert words == ["ccache", "mine", *shown(wrapper, "-show")[1:]]
    assert_one_message(mpisim(wrapper, f"{option}=", status=2), "the compiler is missing")


def test_asking_for_the_version_links_nothing():
    assert "version" in mpisim("cc", "-v").stderr


def test_what_cannot_work_is_refused():
    assert_one_message(mpisim("cc", "-static", "a.c", status=2), "statically")
    done = mpisim("cc", "a.c", status=2, env=environment(MPISIM_CC="no-such-compiler"))
    assert_one_message(done, "no-such-compiler", "MPISIM_CC")
    itself = environment(MPISIM_CC=BUILD / "libexec/mpisim/mpi/bin/mpicc")
    assert_one_message(mpisim("cc", "a.c", status=2, env=itself), "wrapper itself")


def test_only_mpisim_is_installed_in_bin():
    assert os.listdir(BUILD / "bin") == ["mpisim"]


def test_wrappers_work_from_any_folder(shell, with_quotes):
    assert shell(with_quotes, """
        mpicc host.c -o c; mpiexec ./c
        mpic++ -x c++ host.c -o cxx; mpirun ./cxx
        eval "$(mpicc -show host.c -o shown)"; ./shown >/dev/null
    """).split() == ["node0", "node0"]


def test_the_fortran_wrapper_works_from_any_folder(shell, with_quotes):
    assert shell(with_quotes, "mpif90 host.f90; mpiexec -host node7 ./a.out") == "node7\n"


@pytest.mark.parametrize("languages, source", [("C;CXX", "host.c"), ("Fortran", "host.f90")])
def test_cmake_finds_us(shell, with_spaces, languages, source):
    output = shell(with_spaces, f"""
        cmake -G Ninja -B out -DLANGUAGES='{languages}' -DSOURCE={source}
        cmake --build out
        ctest --test-dir out --no-tests=error""")
    for language in languages.split(";"):
        assert f"Found MPI_{language}: {with_spaces}/lib/mpisim/libmpisim.so" in output


@pytest.mark.skipif(not shutil.which("autoconf"), reason="autoconf is not installed")
def test_autoconf_finds_us(shell, with_spaces):
    output = shell(with_spaces, "autoconf; ./configure -q; sh compile; ldd host")
    assert "libmpisim.so => " + str(with_spaces) in output


@pytest.mark.parametrize("package, command", [
    ("mpi", "gcc host.c"), ("mpich", "gcc host.c"), ("mpi-c", "gcc host.c"),
    ("mpi-cxx", "g++ -x c++ host.c"), ("mpi-fort", "gfortran host.f90")])
def test_pkg_config_finds_us(shell, with_spaces, package, command):
    script = f'eval "{command} $(pkg-config --cflags --libs {package})"; ldd a.out'
    assert "libmpisim.so => " + str(with_spaces) in shell(with_spaces, script)
