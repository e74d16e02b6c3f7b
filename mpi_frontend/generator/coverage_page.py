"""Writes docs/mpi-coverage.md."""

import textwrap

from .table import Call, Chapter, Table

INTRODUCTION = """\
# MPI coverage

This page is generated from `mpi_frontend/table/` by the build target `coverage_page`.

The calls below are implemented, each with its `PMPI_` twin. They include the MPI-1 names that
MPI-3.0 removed.

For prebuilt programs, the library has more than `mpi.h` declares. MPI-4's `_c` forms of these calls
work while each count fits an `int`, and raise `MPI_ERR_COUNT` beyond; a datatype that they make
decodes like one from the plain call. `MPI_Info_get_string` works too. Every other function of MPICH
4.0's library, such as `MPI_Register_datarep_c`, sessions and persistent collectives, is exported so
that programs load. Calling one raises `MPI_ERR_UNSUPPORTED_OPERATION` with its name.

Where MPI-3.1 leaves a choice:

- The tools interface, `MPI_T`, has no variables and no categories.
- Communicators act on no hint, so `MPI_Comm_get_info` gives an empty object.
- `MPI_INFO_ENV` has `command`, `argv`, `host`, `arch`, and the world's size as `maxprocs`.
"""
STANDARDS = ["MPI-2.2", "Added by MPI-3.0 and 3.1", "Beyond MPI-3.1"]


def standard_of(call: Call) -> str:
    return STANDARDS[2 if "extension" in call.flags else 1 if "mpi3" in call.flags else 0]


def section(chapter: Chapter) -> str:
    paragraphs = [f"## {chapter.title}"]
    for label in STANDARDS:
        names = sorted(f"`{call.name}`" for call in chapter.calls if standard_of(call) == label)
        if names:
            paragraphs.append(textwrap.fill(f"{label} ({len(names)}): {', '.join(names)}", 100))
    return "\n\n".join(paragraphs) + "\n"


def page(table: Table) -> str:
    return "\n".join([INTRODUCTION, *map(section, table.chapters)])
