"""Writes a PMPI tool that counts the calls of each MPI-3.1 function: counting_tool.py MPI_H OUT"""

import re
import sys
from pathlib import Path
from string import Template

from generator.table import read_table

HERE = Path(__file__).resolve().parent


def standard_functions():
    """But for the handle conversions that are macros, as the standard allows."""
    table = read_table(HERE.parents[2] / "mpi_frontend" / "table")
    return [call.name for call in table.calls if not call.flags & {"extension", "cast"}]


def wrapper(index, name, header):
    result, parameters = re.search(rf"^(\w+) {name}\((.*)\);", header, re.MULTILINE).groups()
    arguments = re.findall(r"[ *](\w+)(?:\[\d*\])*(?:,|$)", parameters)
    last_words = "  report_counts();\n" if name in ("MPI_Abort", "MPI_Finalize") else ""
    return (f"{result} {name}({parameters}) {{\n"
            f"  ++counters[{index}].calls;\n{last_words}"
            f"  return P{name}({', '.join(arguments)});\n}}\n")


def tool_source(header):
    names = standard_functions()
    return Template((HERE / "counting_tool.c.in").read_text()).substitute(
        counters="\n".join(f'    {{"{name}", 0}},' for name in names),
        wrappers="\n".join(wrapper(index, name, header) for index, name in enumerate(names)))


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(tool_source(Path(sys.argv[1]).read_text()))
