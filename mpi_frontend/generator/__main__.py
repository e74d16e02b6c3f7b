"""Writes the files that follow from the table of calls."""

import argparse
import sys
from pathlib import Path

from . import (c_entry_points, c_header, coverage_page, cxx_header, f08_module,
               fortran_entry_points, fortran_interfaces, mpich_meter, newer_calls, semantic_headers)
from .table import TableError, read_table


def write(folder: Path, files: dict[str, str]) -> None:
    """Leaves unchanged files alone, so that nothing is rebuilt for them."""
    for name, text in files.items():
        path = folder / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="generator", description=__doc__)
    parser.add_argument("--headers", type=Path, help="folder for the public headers")
    parser.add_argument("--sources", type=Path, help="folder for the library's generated code")
    parser.add_argument("--docs", type=Path, help="folder for the coverage page")
    options = parser.parse_args()
    table = read_table(Path(__file__).parent.parent / "table")
    if options.headers:
        write(options.headers, c_header.files(table) | cxx_header.files(table))
        write(options.headers, {"mpif.h": fortran_interfaces.header(table)})
    if options.sources:
        write(options.sources, semantic_headers.files(table) | c_entry_points.files(table))
        write(options.sources, newer_calls.files(table))
        write(options.sources, fortran_entry_points.files(table) | mpich_meter.files(table))
        write(options.sources, {"mpi.f90": fortran_interfaces.module(table)})
        write(options.sources, f08_module.files(table))
    if options.docs:
        write(options.docs, {"mpi-coverage.md": coverage_page.page(table)})


try:
    main()
except TableError as error:
    sys.exit(str(error))
