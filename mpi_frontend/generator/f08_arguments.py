"""Decides where a call of the module mpi_f08 differs from that of the module mpi."""

from dataclasses import replace

from .fortran_arguments import CHOICE, Argument, argument, fortran_calls
from .table import Call, Parameter, Table

HANDLE_TYPES = ["MPI_Comm", "MPI_Datatype", "MPI_Errhandler", "MPI_File", "MPI_Group", "MPI_Info",
                "MPI_Message", "MPI_Op", "MPI_Request", "MPI_Win"]

# Elsewhere a count may be for each of many ranks, or a type for two buffers.
CHAPTERS_OF_TYPED_BUFFERS = {"point_to_point", "one_sided", "files"}
ADDRESS_CALLS = {"MPI_Get_address"}


def f08_calls(table: Table) -> list[tuple[str, Call]]:
    """Each with the name of its chapter."""
    names = {call.name for call in fortran_calls(table) if "deprecated" not in call.flags}
    return [(chapter.name, call) for chapter in table.chapters for call in chapter.calls
            if call.name in names]


def is_section(parameter: Parameter) -> bool:
    kind = parameter.kind
    return kind.family == "buffer" or (kind.name == "memory" and parameter.direction == "in")


def has_sections(call: Call) -> bool:
    return any(map(is_section, call.parameters))


def has_request(call: Call) -> bool:
    return any(each.kind.name == "request" for each in call.parameters)


def keeps_buffers(chapter: str, call: Call) -> bool:
    """Such a call is BIND(C), since only then does gfortran pass a section like a(:)%x in place.
    The others are not, since gfortran 12 then fails on vector subscripts."""
    return has_sections(call) and (
        has_request(call) or chapter == "one_sided" or call.name.endswith(("_begin", "_end"))
        or call.name in ADDRESS_CALLS or any(p.kind.name == "memory" for p in call.parameters))


def specific_name(call: Call) -> str:
    return call.name + ("_f08ts" if has_sections(call) else "_f08")


def f08_arguments(chapter: str, call: Call, descriptor: str) -> list[Argument]:
    """For the entry point, whose `sections` is a SectionArguments."""
    passed = [argument(parameter, call) for parameter in call.parameters]
    for index, parameter in enumerate(call.parameters):
        name = parameter.name
        if name == "buffer_addr":
            passed[index] = Argument(name, CHOICE, "void", name)
        if not is_section(parameter):
            continue
        section, expression = f"ArraySection(*{name})", f"{name}_in_c"
        following = call.parameters[index + 1:index + 3]
        is_typed = [each.kind.name for each in following] == ["count", "datatype"]
        if parameter.kind.name == "memory":
            conversion = f"whole({section})"
        elif chapter in CHAPTERS_OF_TYPED_BUFFERS and is_typed:
            conversion = f"described({section}, *{following[0].name}, *{following[1].name})"
            passed[index + 1] = replace(passed[index + 1], expression=f"{expression}.count")
            passed[index + 2] = replace(passed[index + 2], expression=f"{expression}.datatype")
            expression += ".address"
        elif chapter in CHAPTERS_OF_TYPED_BUFFERS or call.name in ADDRESS_CALLS:
            conversion = f"start_of({section})"
        else:
            conversion = f"staged({section}, {str(parameter.direction != 'in').lower()})"
        passed[index] = Argument(name, CHOICE, f"const {descriptor}", expression,
                                 before=f"const auto {name}_in_c = sections.{conversion};")
    return passed
