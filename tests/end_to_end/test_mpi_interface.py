"""mpi.h and the library have MPICH's ABI, and a program also runs without mpisim."""

import re
import subprocess
import sys

import pytest

from harness import SOURCE
from interfaces import HEADERS, LIBRARY, exports_of, output_of
from needs import needs_mpich

TYPES = ["Aint", "Comm", "Count", "Datatype", "Errhandler", "File", "Fint", "Group", "Info",
         "Message", "Offset", "Op", "Request", "Status", "Win"]
STATUS_FIELDS = ["count_lo", "count_hi_and_cancelled", "MPI_SOURCE", "MPI_TAG", "MPI_ERROR"]


@needs_mpich
def test_constants_and_layouts_are_those_of_mpich(tmp_path):
    names = re.findall(r"#define (MPI_\w+) ", (HEADERS / "mpi_constants.h").read_text())
    values = [name for name in names if not name.endswith(("VERSION", "DUP_FN"))]
    assert len(values) > 200
    values += [f"sizeof(MPI_{name})" for name in TYPES]
    values += [f"offsetof(MPI_Status, {field})" for field in STATUS_FIELDS]
    lines = "".join(f'printf("{value} %ld\\n", (long)({value}));\n' for value in values)
    source = tmp_path / "values.c"
    source.write_text("#include <mpi.h>\n#include <stddef.h>\n#include <stdio.h>\n"
                      f"int main(void) {{\n{lines}}}\n")
    output_of("cc", "-I", HEADERS, source, "-o", tmp_path / "ours")
    output_of("mpicc.mpich", source, "-o", tmp_path / "theirs")
    assert output_of(tmp_path / "ours") == output_of(tmp_path / "theirs")


@needs_mpich
def test_prototypes_agree_with_those_of_mpich():
    prototypes = re.findall(r"^\w+ PMPI_\w+\(.*\);$", (HEADERS / "mpi.h").read_text(), re.M)
    assert len(prototypes) > 200
    # MPICH keeps three removed calls as they were before MPI-3 added const.
    removed = re.compile(r"_(Address|Type_hindexed|Type_struct)\(")
    prototypes = [line.replace("const ", "") if removed.search(line) else line
                  for line in prototypes]
    output_of("mpicc.mpich", "-fsyntax-only", "-xc", "-",
              input="\n".join(["#include <mpi.h>", *prototypes]))


@needs_mpich
def test_every_mpi_symbol_of_mpich_is_exported():
    library = output_of("cc", "-print-file-name=libmpich.so.12").strip()
    theirs = {name for name in exports_of(library) if re.match("P?MPIX?_", name)}
    assert len(theirs) > 1000
    assert theirs - exports_of(LIBRARY) == set()


@pytest.mark.parametrize("compiler", ["cc -xc -std=c89", "cc -xc -std=c17", "c++ -xc++ -std=c++98",
                                      "c++ -xc++ -std=c++20"])
def test_header_is_clean_in_old_and_new_languages(compiler):
    output_of(*compiler.split(), "-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only",
              "-I", HEADERS, "-", input="#include <mpi.h>\n")


def test_all_that_is_not_built_is_beyond_mpi_3_1():
    table = SOURCE / "mpi_frontend" / "table"
    exported = set(re.findall(r"\bMPI_\w+", (table / "mpich_exports.txt").read_text()))
    built = set(re.findall(r"`(\w+)`", (SOURCE / "docs" / "mpi-coverage.md").read_text()))
    of_mpi_4 = re.compile(r".*(_c|_init|_from_groups?|_events|idup_with_info|_session_pset)|"
                          r"MPI_(Session|T_event|T_source|Isendrecv|Pready|Parrived).*|"
                          r"MPI_Info_(create_env|get_string)")
    assert len(exported) > 600
    assert [name for name in exported - built if not of_mpi_4.fullmatch(name)] == []


def test_coverage_page_is_current(tmp_path):
    output_of(sys.executable, "-B", "-m", "generator", "--docs", tmp_path,
              cwd=SOURCE / "mpi_frontend")
    page = "mpi-coverage.md"
    assert (SOURCE / "docs" / page).read_text() == (tmp_path / page).read_text(), (
        "build the target coverage_page")


def test_program_started_alone_is_one_rank_and_reports_its_deadlock(build):
    done = subprocess.run([build("alone.c")], capture_output=True, text=True, timeout=60)
    assert done.stdout == "rank 0 of 1 got 42 after 1 profiled send\n"
    assert "MPI_Recv from rank 0, tag 7, on MPI_COMM_WORLD" in done.stderr
    assert done.returncode == 3
