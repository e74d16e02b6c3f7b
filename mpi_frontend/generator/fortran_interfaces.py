"""Writes mpif.h, and the source of the module mpi."""

from dataclasses import dataclass

from .c_header import fill
from .fortran_arguments import Argument, arguments, fortran_calls, has_error_argument, value_type
from .table import Call, ConstantGroup, Table

# With the function of templates/fortran_entry_points.cpp.in that each one is.
PREDEFINED_PROCEDURES = {
    "MPI_DUP_FN": "copy_integer", "MPI_CONVERSION_FN_NULL": "convert_nothing",
    "MPI_F_SYNC_REG": "touch_buffer",
    **{f"MPI_{owner}DUP_FN": "copy_address" for owner in ("COMM_", "TYPE_", "WIN_")},
    **{f"MPI_{owner}NULL_{action.upper()}_FN": f"{action}_nothing"
       for owner in ("", "COMM_", "TYPE_", "WIN_") for action in ("copy", "delete")}}


@dataclass(frozen=True)
class SizedType:
    """A type that MPI_SIZEOF takes."""
    name: str
    kind: int
    size: int

    @property
    def procedure(self) -> str:
        return f"mpi_sizeof_{self.name}{self.kind}"


SIZED_TYPES = [SizedType("character", 1, 1), SizedType("logical", 4, 4),
               *(SizedType("integer", kind, kind) for kind in (1, 2, 4, 8, 16)),
               *(SizedType("real", kind, kind) for kind in (4, 8, 16)),
               *(SizedType("complex", kind, 2 * kind) for kind in (4, 8, 16))]

# The standard's names for Fortran's arguments, where the table has C's or a newer call's.
KEYWORDS = {"indx": "index"}
MPI_1_KEYWORDS = {"comm_keyval": "keyval", "comm_copy_attr_fn": "copy_fn",
                  "comm_delete_attr_fn": "delete_fn", "comm_errhandler_fn": "function"}


def constant_value(group: ConstantGroup, name: str) -> int:
    value = int(group.values[name], 0)
    if group.c_type == "int" and name.startswith("MPI_MAX_"):
        return value - 1  # No room is needed for a terminator.
    if group.title == "Attribute keys" and name != "MPI_KEYVAL_INVALID":
        return value + 1  # See c_keyval in fortran/arguments.hpp.
    return value - 2**32 if value >= 2**31 else value


def constants(group: ConstantGroup) -> str:
    """Within columns 7 to 72 and without continuation lines, to suit both source forms."""
    declared = "INTEGER(KIND=MPI_OFFSET_KIND)" if group.c_type == "MPI_Offset" else "INTEGER"
    lines = [f"! {group.title}"]
    for name in group.values:
        lines += [f"      {declared} {name}",
                  f"      PARAMETER ({name}={constant_value(group, name)})"]
    return "\n".join(lines)


def header(table: Table) -> str:
    groups = [constants(group) for group in table.constants
              if not group.is_c_only and not group.c_type.endswith("*")]
    procedures = [f"      EXTERNAL {name}" for name in PREDEFINED_PROCEDURES
                  if "_FN" in name]
    for call in fortran_calls(table):
        if call.result:
            names = f"{call.name}, P{call.name}".upper()
            procedures += [f"      {value_type(call.result).upper()} {names}",
                           f"      EXTERNAL {names}"]
    return fill("mpif.h.in", [*groups, "\n".join(["! Procedures", *procedures])])


def declaration(each: Argument, name: str) -> list[str]:
    intent = ", intent(in)" if each.is_input else ""
    unchecked = [f"!GCC$ ATTRIBUTES NO_ARG_CHECK :: {name}"] if each.is_unchecked else []
    return [*unchecked, f"{each.fortran_type}{intent} :: {name}{each.shape}"]


def interface(call: Call, prefix: str) -> str:
    keywords = KEYWORDS | (MPI_1_KEYWORDS if "deprecated" in call.flags else {})
    named = {keywords.get(each.name, each.name): each
             for each in arguments(call) if each.fortran_type}
    if has_error_argument(call):
        named["ierror"] = Argument("ierror", "integer", "", "")
    elif "variadic" in call.flags:  # The standard gives MPI_PCONTROL none, but MPICH takes one.
        named["ierror"] = Argument("ierror", "integer, optional", "", "")
    body = ["import", *(line for name, each in named.items() for line in declaration(each, name))]
    return "\n".join([f"    subroutine {prefix}{call.name}({', '.join(named)})",
                      *(f"      {line}" for line in body), "    end subroutine"])


def size_interface(each: SizedType) -> str:
    length = "len=*, " if each.name == "character" else ""
    return "\n".join([f"    subroutine {each.procedure}(x, size, ierror)",
                      f"      {each.name}({length}kind={each.kind}), intent(in) :: x(..)",
                      "      integer :: size", "      integer, optional :: ierror",
                      "    end subroutine"])


def module(table: Table) -> str:
    """Without the types of mpi_f08, whose names, such as mpi_comm, programs give to variables."""
    interfaces = [interface(call, prefix) for call in fortran_calls(table) if not call.result
                  for prefix in ("", "P")]
    return "\n".join([
        "! Generated from the table of calls. It has no code, so no object file is needed.",
        "module mpi", "  implicit none", "  include 'mpif.h'",
        "  interface", *interfaces, "  end interface",
        "  interface MPI_Sizeof", *map(size_interface, SIZED_TYPES), "  end interface",
        "end module\n"])
