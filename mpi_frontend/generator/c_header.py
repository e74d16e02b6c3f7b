"""Writes mpi.h, and mpi_constants.h, which changes less often and is all the semantics need."""

from pathlib import Path
from string import Template

from .table import Call, ConstantGroup, Parameter, Table

TEMPLATES = Path(__file__).parent / "templates"


def c_parameter(parameter: Parameter) -> str:
    kind, name = parameter.kind, parameter.name
    const = "const " if parameter.direction == "in" else ""
    if kind.family in ("opaque", "callback"):
        return f"{kind.c_type} {name}"
    if "width" in kind.traits:
        return f"{kind.c_type} {name}[][{kind.traits['width']}]"
    # Not written as an array: compilers then warn of constants such as MPI_STATUSES_IGNORE.
    if parameter.is_array or kind.family in ("buffer", "string", "status") or not const:
        return f"{const}{kind.c_type}* {name}"
    return f"{kind.c_type} {name}"


def c_prototype(call: Call, prefix: str = "") -> str:
    parameters = [c_parameter(parameter) for parameter in call.parameters]
    if "variadic" in call.flags:
        parameters.append("...")
    result = call.result.c_type if call.result else "int"
    return f"{result} {prefix}{call.name}({', '.join(parameters) or 'void'})"


def declaration(call: Call, prefix: str) -> str:
    if "cast" in call.flags and call.result:
        return f"#define {prefix}{call.name}(handle) (({call.result.c_type})(handle))"
    return c_prototype(call, prefix) + ";"


def definitions(group: ConstantGroup) -> str:
    lines = [f"/* {group.title} */"]
    for name, value in group.values.items():
        if group.c_type != "int":
            value = f"(({group.c_type}){value})"
        lines.append(f"#define {name} " + (f"({value})" if value.startswith("-") else value))
    return "\n".join(lines)


def fill(template: str, sections: list[str]) -> str:
    text = (TEMPLATES / template).read_text(encoding="utf-8")
    return Template(text).substitute(sections="\n\n".join(sections))


def files(table: Table) -> dict[str, str]:
    chapters = ["\n".join([f"/* {chapter.title} */"] +
                          [declaration(call, p) for call in chapter.calls for p in ("", "P")])
                for chapter in table.chapters]
    constants = [definitions(group) for group in table.constants]
    return {"mpi.h": fill("mpi.h.in", chapters),
            "mpi_constants.h": fill("mpi_constants.h.in", constants)}
