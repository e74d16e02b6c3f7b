"""Writes the Fortran entry points: mpi_x_ calls C's MPI_X, and pmpi_x_ calls PMPI_X."""

from .c_entry_points import CALLER
from .c_header import fill
from .f08_arguments import (HANDLE_TYPES, f08_arguments, f08_calls, has_request, keeps_buffers,
                            specific_name)
from .fortran_arguments import Argument, arguments, bypasses_c, fortran_calls, has_error_argument
from .fortran_interfaces import PREDEFINED_PROCEDURES, SIZED_TYPES
from .table import Call, Table

# The ends of the names in MPICH's module mpi_sizeofs. A further v means an array.
MPICH_SIZES = {"ch": 1, "cx": 8, "d": 8, "i": 4, "i1": 1, "i2": 2, "i8": 8, "l": 4, "r": 4}
# The same in its module mpi_f08_types.
MPICH_F08_SIZES = {"character": 1, "logical": 4,
                   **{f"xint{8 * size}": size for size in (1, 2, 4, 8)},
                   **{f"xreal{8 * size}": size for size in (4, 8, 16)},
                   **{f"xcomplex{8 * size}": 2 * size for size in (4, 8, 16)}}
NOT_BUILT_IN_F08 = ["MPI_Delete_error_class", "MPI_Delete_error_code", "MPI_Delete_error_string"]


def aliases(target: str, symbols: list[str]) -> list[str]:
    """By assembler names, since some of the symbols are macros in C."""
    return [f'[[gnu::alias("{target}")]] decltype({target}) alias_{symbol} asm("{symbol}");'
            for symbol in symbols if symbol != target]


def spellings(name: str) -> list[str]:
    """What the compilers make of a Fortran name, gfortran first."""
    return [name.lower() + "_", name.lower() + "__", name.lower(), name.upper()]


def both_spellings(name: str) -> list[str]:
    return spellings(name) + spellings("P" + name)


def f08_spellings(specific: str) -> list[str]:
    """gfortran's of the standard's name. MPICH has an R after PMPI."""
    symbol = specific.lower() + "_"
    return [symbol, symbol.replace("_", "r_", 1)] if symbol.startswith("p") else [symbol]


def error_owner(call: Call) -> str:
    owners = (f"*{each.name}" for each in call.parameters
              if "handles_errors" in each.kind.traits and each.direction == "in")
    return next(owners, "MPI_COMM_WORLD")


def entry_point(call: Call, prefix: str, passed: list[Argument], symbols: list[str]) -> list[str]:
    parameters = [f"{each.pointee}* {each.name}" for each in passed if each.fortran_type]
    callee = f"fortran::{call.function}" if bypasses_c(call) else prefix + call.name
    result = f"{callee}({', '.join(each.expression for each in passed)})"
    before, after = [each.before for each in passed], [each.after for each in passed]
    if any("sections." in step for step in before):
        before.insert(0, f'SectionArguments sections("{call.name}", {error_owner(call)});')
        result = f"sections.error() != MPI_SUCCESS ? sections.error() : {result}"
        if has_request(call):
            after.append("if (code == MPI_SUCCESS) sections.hand_copies_to(*request);")
    if has_error_argument(call):
        parameters.append("MPI_Fint* ierror")
        calling = [f"const int code = {result};", "give_error(code, ierror);"]
    else:
        calling = [f"return {result};" if call.result else f"{result};"]
    parameters += [f"std::size_t {each.name}_length" for each in passed if each.has_hidden_length]
    steps = [f"const OuterCaller program({CALLER});", *before, *calling, *after]
    return [f"{call.result.c_type if call.result else 'void'} {symbols[0]}"
            f"({', '.join(parameters)}) {{",
            *(f"  {step}" for step in steps if step), "}", *aliases(symbols[0], symbols)]


def f08_entry_points(chapter: str, call: Call, prefix: str) -> list[str]:
    """Without a buffer, most calls get from mpi_f08 just what they get from mpif.h."""
    specific = prefix + specific_name(call)
    passed = f08_arguments(chapter, call, "GfortranDescriptor")
    if passed == arguments(call):
        return aliases(spellings(prefix + call.name)[0], f08_spellings(specific))
    lines = entry_point(call, prefix, passed, f08_spellings(specific))
    if keeps_buffers(chapter, call):
        lines += entry_point(call, prefix, f08_arguments(chapter, call, "CDescriptor"), [specific])
    return lines


def mpich_f08_symbols(name: str) -> list[str]:
    """Both forms, since only MPICH knows which calls have a choice buffer."""
    end = "_large" if name.endswith("_c") else ""
    return [symbol for prefix in ("", "P") for form in ("_f08", "_f08ts")
            for symbol in f08_spellings(prefix + name.removesuffix("_c") + form + end)]


def refusal(name: str, symbols: list[str]) -> list[str]:
    return [f'void {symbols[0]}() {{ refuse_fortran_call("{name}"); }}',
            *aliases(symbols[0], symbols)]


def not_built(table: Table) -> list[str]:
    lines = []
    for name in table.not_built:
        if name.endswith("_c"):
            lines += aliases("refuse_large_count", mpich_f08_symbols(name))
        elif not name.startswith("MPI_T_"):
            lines += refusal(name, both_spellings(name) + mpich_f08_symbols(name))
    outdated = [call.name for call in fortran_calls(table) if "deprecated" in call.flags]
    for name in outdated + NOT_BUILT_IN_F08:
        lines += refusal(f"{name} of the module mpi_f08", mpich_f08_symbols(name))
    return lines


def helpers() -> list[str]:
    lines = [f"static void give_size_{size}(void*, MPI_Fint* size, MPI_Fint* ierror) {{ "
             f"*size = {size}; give_error(MPI_SUCCESS, ierror); }}"
             for size in sorted({each.size for each in SIZED_TYPES})]
    for each in SIZED_TYPES:
        lines += aliases(f"give_size_{each.size}", [f"{each.procedure}_"])
    for end, size in MPICH_SIZES.items():
        name = f"__mpi_sizeofs_MOD_mpi_sizeof_{end}"
        lines += aliases(f"give_size_{size}", [name, name + "v"])
    for end, size in MPICH_F08_SIZES.items():
        lines += aliases(f"give_size_{size}", [f"__mpi_f08_types_MOD_mpi_sizeof_{end}"])
    for end, target in (("eq", "same_handles"), ("neq", "different_handles")):
        lines += aliases(target, [f"__mpi_constants_MOD_{name.removeprefix('MPI_').lower()}{end}"
                                  for name in HANDLE_TYPES])
    for name, target in PREDEFINED_PROCEDURES.items():
        lines += aliases(target, [*both_spellings(name), f"__mpi_f08_callbacks_MOD_{name.lower()}"])
    for name in ("MPI_F_sync_reg_f08ts", "PMPI_F_sync_reg_f08ts"):
        lines += aliases("touch_buffer", [name, *f08_spellings(name)])
    for name in ("mpi_status_f082f", "mpi_status_f2f08"):
        lines += aliases(f"{name}_", [f"__mpi_f08_types_MOD_{name}"])
    return lines


def files(table: Table) -> dict[str, str]:
    sections = [entry_point(call, prefix, arguments(call), spellings(prefix + call.name))
                for call in fortran_calls(table) for prefix in ("", "P")]
    sections += [f08_entry_points(chapter, call, prefix)
                 for chapter, call in f08_calls(table) for prefix in ("", "P")]
    sections += [helpers(), not_built(table)]
    return {"fortran_entry_points/all.cpp":
            fill("fortran_entry_points.cpp.in", ["\n".join(lines) for lines in sections])}
