"""What binaries from MPICH 4 call beyond MPI-3.1."""

import re

from harness import BUILD, PROGRAMS, SOURCE, mpisim
from interfaces import LIBRARY, exports_of, output_of
from needs import needs_mpich

SOURCES = [BUILD / "mpi_frontend/generated/entry_points/newer_calls.cpp",
           SOURCE / "mpi_frontend/binding/newer_calls.cpp"]


@needs_mpich
def test_their_prototypes_are_those_of_mpich():
    text = "".join(path.read_text() for path in SOURCES)
    text = text.replace("Operation::UserFunction", "MPI_User_function_c")
    prototypes = re.findall(r"int PMPI_\w+(?:_c|_get_string)\([^{]*\)(?= \{)", text)
    assert len(prototypes) > 125
    output_of("mpicc.mpich", "-fsyntax-only", "-xc", "-",
              input="#include <mpi.h>\n" + ";\n".join(prototypes) + ";")


@needs_mpich
def test_large_count_forms(tmp_path):
    program = tmp_path / "large_counts"
    output_of("mpicc.mpich", PROGRAMS / "large_counts.c", "-o", program)
    mpisim("run", "-n", 3, program)
    assert "count is 4294967297" in mpisim("run", "-n", 3, program, "too many", status=3).stderr


def test_handle_conversions_are_functions_too():
    assert {"MPI_Comm_c2f", "MPI_Type_f2c", "PMPI_Info_c2f"} <= set(exports_of(LIBRARY))
