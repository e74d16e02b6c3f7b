"""Writes docs/mpi-coverage.md."""

import textwrap

from .table import Chapter, Table

INTRODUCTION = """\
# MPI coverage

This page is generated from `mpi_frontend/table/` by the build target `coverage_page`.

The calls below are implemented, each with its `PMPI_` twin. Every other function of MPICH 4.0's
library is exported too, so that prebuilt programs load. Calling one raises
`MPI_ERR_UNSUPPORTED_OPERATION` with its name.
"""


def section(chapter: Chapter) -> str:
    paragraphs = [f"## {chapter.title}"]
    for label, is_extension in (("MPI-2.2", False), ("Beyond MPI-2.2", True)):
        names = sorted(f"`{call.name}`" for call in chapter.calls
                       if ("extension" in call.flags) == is_extension)
        if names:
            paragraphs.append(textwrap.fill(f"{label} ({len(names)}): {', '.join(names)}", 100))
    return "\n\n".join(paragraphs) + "\n"


def page(table: Table) -> str:
    return "\n".join([INTRODUCTION, *map(section, table.chapters)])
