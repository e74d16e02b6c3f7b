"""Writes mpicxx.h and its parts, from the skeletons in cxx/."""

from collections import defaultdict
from pathlib import Path
from string import Template

from .cxx_functions import Function, overloads
from .cxx_names import Member, members
from .table import ConstantGroup, Table

SKELETONS = Path(__file__).parent.parent / "cxx"
SLOT_COUNT = 64  # Each costs every C++ program a little compile time.

# C++ gave Fortran's names of complex types to its own. Keys are names in C, without MPI_.
OTHER_NAMES: dict[str, list[str]] = {
    "CXX_BOOL": ["BOOL"], "CXX_FLOAT_COMPLEX": ["COMPLEX"],
    "CXX_DOUBLE_COMPLEX": ["DOUBLE_COMPLEX"], "CXX_LONG_DOUBLE_COMPLEX": ["LONG_DOUBLE_COMPLEX"],
    "COMPLEX": ["F_COMPLEX"], "DOUBLE_COMPLEX": ["F_DOUBLE_COMPLEX"],
    **{f"COMPLEX{size}": [f"F_COMPLEX{size}", f"COMPLEX{size}"] for size in (8, 16, 32)},
    "SEEK_SET": [], "SEEK_CUR": [], "SEEK_END": [], "COMM_WORLD": [], "COMM_SELF": []}
CONSTANT_TYPES = {
    "int": "int", "MPI_Comm": "Intracomm", "void*": "void*", "char**": "const char**",
    "char***": "const char***",
    **{f"MPI_{name}": name
       for name in "Offset Op Group Datatype Request Errhandler Win Info File".split()}}


def constants(group: ConstantGroup) -> list[str]:
    if group.is_c_only or group.c_type not in CONSTANT_TYPES:
        return []
    lines = []
    for c_name in group.values:
        stem = c_name.removeprefix("MPI_")
        value = "0" if group.c_type.startswith("char") else c_name
        for name in OTHER_NAMES.get(stem, ["TWO" + stem[1:] if stem[0] == "2" else stem]):
            # A program may have taken a name such as MAX or REAL for a macro.
            lines += [f"#ifndef {name}",
                      f"MPISIM_GLOBAL {CONSTANT_TYPES[group.c_type]} const {name} = {value};",
                      "#endif"]
    return lines


def signature(name: str, function: Function) -> str:
    const = " const" if function.is_const else ""
    return f"{function.result} {name}({', '.join(function.parameters)}){const}"


def definition(member: Member, function: Function) -> str:
    name = f"{member.owner}::{member.name}" if member.owner else member.name
    # No compiler can be made to inline a function with variable arguments.
    inline = "inline" if "..." in function.parameters else "MPISIM_INLINE"
    return "\n".join([f"{inline} {signature(name, function)} {{",
                      *(f"  {line}" for line in function.body), "}"])


def files(table: Table) -> dict[str, str]:
    """A skeleton gets the declarations of a class's members where it says $Class."""
    sections: dict[str, list[str]] = defaultdict(list)
    for member in members(table):
        for function in overloads(member):
            static = "static " if function.is_static else ""
            sections[member.owner].append(f"  {static}{signature(member.name, function)};")
            sections["definitions"].append(definition(member, function))
    sections["constants"] = [line for group in table.constants for line in constants(group)]
    sections["relays"] = [f"        Relays::template relay<{slot}>," for slot in range(SLOT_COUNT)]
    sections["slot_count"] = [str(SLOT_COUNT)]
    texts = {name: "\n".join(lines) for name, lines in sections.items()}
    return {path.stem: Template(path.read_text(encoding="utf-8")).substitute(texts)
            for path in SKELETONS.glob("*.h.in")}
