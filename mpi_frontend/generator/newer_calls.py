"""Writes what binaries from a newer MPICH call, though mpi.h does not declare it.

Libraries take MPI-4's `_c` forms for ordinary sizes too, as soon as they find them exported. Each
narrows its counts and passes the call on. From MPICH 4.1 on, handle conversions are functions.
"""

from __future__ import annotations

import re

from .c_entry_points import CALLER, PREAMBLE, error_site, refusals, weak_alias
from .c_header import c_parameter, c_prototype
from .table import Call, Parameter, Table

# In binding/newer_calls.cpp.
HAND_WRITTEN = {"MPI_Info_get_string", "MPI_Op_create_c", "MPI_Type_get_contents_c",
                "MPI_Type_get_envelope_c"}
WIDENED_TO_COUNT = re.compile(r".*counts?|.*blocklengths?|stride|insize|outsize|position|"
                              r"array_of_(displacements|sizes|subsizes|gsizes|starts)")
WIDENED_TO_AINT = re.compile(r"displs|sdispls|rdispls|disp_unit")


def wide_type(call: Call, parameter: Parameter) -> str | None:
    """None unless it is an int that the `_c` form widens. MPI_Aint is as wide as MPI_Count."""
    if parameter.kind.c_type != "int":
        return None
    is_size_in_bytes = parameter.name == "size" and call.name != "MPI_Type_create_darray"
    if is_size_in_bytes or WIDENED_TO_COUNT.fullmatch(parameter.name):
        return "MPI_Count"
    return "MPI_Aint" if WIDENED_TO_AINT.fullmatch(parameter.name) else None


def list_length(call: Call, parameter: Parameter) -> str:
    """How many of its entries the call reads at this rank."""
    if parameter.length != "*":
        return parameter.length
    comm = 'find_comm(caller, comm, "comm")'
    is_for_sending = parameter.name in ("sendcounts", "sdispls")
    if call.function.startswith("neighbor"):
        return f"{'destination' if is_for_sending else 'source'}_count({comm})"
    if call.function == "reduce_scatter":
        return f"{comm}.size()"
    if any(other.name == "root" for other in call.parameters):
        return f"peers_if_root({comm}, root)"
    return f"{'sendbuf == MPI_IN_PLACE ? 0 : ' if is_for_sending else ''}{comm}.peers().size()"


def narrowed(call: Call, parameter: Parameter) -> str:
    name = parameter.name
    if not wide_type(call, parameter):
        return name
    if parameter.is_array:
        return f'NarrowedList({name}, {list_length(call, parameter)}, "{name}").data()'
    if parameter.direction == "in":
        return f'narrowed_count({name}, "{name}")'
    if parameter.direction == "out":
        return f"WidenedResult({name}).place()"
    return f'WidenedResult({name}).place_with_value("{name}")'


def large_count_form(call: Call, exact_twin: bool) -> str:
    """`exact_twin`: MPI-3 has the same call as `_x`."""
    name = f"{call.name}_c"
    parameters = ", ".join(re.sub(r"\bint\b", wide_type(call, each) or "int", c_parameter(each))
                           for each in call.parameters)
    passed = ", ".join(each.name if exact_twin else narrowed(call, each)
                       for each in call.parameters)
    return f"""\
extern "C" int P{name}({parameters}) {{
  CCall call("{name}", {CALLER});
  try {{
    [[maybe_unused]] Rank& caller = call.enter_local();
    const OuterCaller outer({CALLER});
    return P{call.name}{'_x' if exact_twin else ''}({passed});
  }} catch (...) {{
    call.keep_error();
  }}
  return call.raise_error({error_site(call)});
}}
{weak_alias(name)}"""


def conversion(call: Call) -> str:
    return (f"#undef {call.name}\n#undef P{call.name}\n"
            f'extern "C" {c_prototype(call, "P")} {{ return {call.parameters[0].name}; }}\n'
            + weak_alias(call.name))


def calls_with_large_counts(table: Table) -> list[Call]:
    wanted = set(table.not_built) - HAND_WRITTEN - {"MPI_Register_datarep_c"}
    return [call for call in table.calls if f"{call.name}_c" in wanted]


def source(table: Table) -> str:
    built = {call.name for call in table.calls}
    calls = calls_with_large_counts(table)
    headers = {each.kind.traits["header"] for call in calls for each in call.parameters
               if "header" in each.kind.traits} | {"binding/large_counts.hpp"}
    return "\n".join([
        PREAMBLE, *(f'#include "mpi_frontend/{header}"' for header in sorted(headers)),
        "\nusing namespace mpisim;\n", "#pragma GCC visibility push(default)",
        '#pragma GCC diagnostic ignored "-Wmissing-declarations"',
        *(large_count_form(call, f"{call.name}_x" in built) for call in calls),
        *(conversion(call) for call in table.calls if "cast" in call.flags),
        "#pragma GCC visibility pop\n"])


def files(table: Table) -> dict[str, str]:
    provided = HAND_WRITTEN | {f"{call.name}_c" for call in calls_with_large_counts(table)}
    missing = [name for name in table.not_built if name not in provided]
    return {"entry_points/newer_calls.cpp": source(table),
            "entry_points/not_built.cpp": refusals(missing)}
