"""Writes the C entry points: PMPI_x does the work, and MPI_x is a weak alias for tools to hide."""

from . import check_hooks
from .arguments import arguments
from .c_header import c_prototype
from .table import Call, Chapter, Table

CALLER = "__builtin_return_address(0)"
PREAMBLE = """\
// Generated from the table of calls.
#include <mpi.h>

#include "mpi_frontend/binding/c_call.hpp"
#include "mpi_frontend/checks/call_hooks.hpp"
"""


def error_site(call: Call) -> str:
    if "file_errors" in call.flags:
        return "error_site_of_file(call.rank(), MPI_FILE_NULL)"
    for parameter in call.parameters:
        kind, handle = parameter.kind, parameter.name
        if "handles_errors" in kind.traits and parameter.direction != "out":
            if parameter.direction == "inout":
                handle = f"{handle} ? *{handle} : {kind.traits['null']}"
            owner = kind.c_type.removeprefix("MPI_").lower()
            return f"error_site_of_{owner}(call.rank(), {handle})"
    return "call.rank().world"


def body(call: Call) -> list[str]:
    passed = arguments(call)
    expressions = ["caller"] + [each.expression for each in passed if each.expression]
    invocation = f"calls::{call.function}({', '.join(expressions)})"
    if call.result:
        return ["Rank& caller = calling_rank();", f"return {invocation};"]
    entry = next((f"enter_{flag}" for flag in ("anytime", "local") if flag in call.flags), "enter")
    roots = (f"observe_root(caller, {p.name});" for p in call.parameters if p.kind.name == "root")
    steps = [f"Rank& caller = call.{entry}();", *(each.lookup for each in passed),
             *(each.check for each in passed), *roots, *check_hooks.before(call),
             f"{invocation};", *check_hooks.after(call), "return MPI_SUCCESS;"]
    return [f'CCall call("{call.name}", {CALLER});',
            "try {",
            *(f"  {step}" for step in steps if step),
            "} catch (...) {",
            "  call.keep_error();",
            "}",
            f"return call.raise_error({error_site(call)});"]


def weak_alias(name: str) -> str:
    return f'extern "C" [[gnu::weak, gnu::alias("P{name}")]] decltype(P{name}) {name};'


def entry_point(call: Call) -> str:
    return "\n".join([c_prototype(call, "P") + " {", *(f"  {line}" for line in body(call)), "}",
                      weak_alias(call.name), ""])


def source(chapter: Chapter) -> str:
    calls = [call for call in chapter.calls if "cast" not in call.flags]
    headers = {p.kind.traits["header"] for call in calls for p in call.parameters
               if "header" in p.kind.traits and "raw" not in p.modifiers}
    return "\n".join([PREAMBLE + f'#include "calls/{chapter.name}.hpp"',
                      *(f'#include "mpi_frontend/{header}"' for header in sorted(headers)),
                      "\nusing namespace mpisim;\n", *map(entry_point, calls)])


def refusals(names: list[str]) -> str:
    stubs = (f'extern "C" int P{name}();\n'
             f'int P{name}() {{ return mpisim::refuse_call("{name}", {CALLER}); }}\n'
             + weak_alias(name) for name in names)
    return "\n".join([PREAMBLE, "#pragma GCC visibility push(default)", *stubs,
                      "#pragma GCC visibility pop\n"])


def files(table: Table) -> dict[str, str]:
    check_hooks.check_names(table)
    return {f"entry_points/{chapter.name}.cpp": source(chapter) for chapter in table.chapters}
