"""Writes the Fortran entry points: mpi_x_ calls C's MPI_X, and pmpi_x_ calls PMPI_X."""

from .c_entry_points import CALLER
from .c_header import fill
from .fortran_arguments import arguments, bypasses_c, fortran_calls, has_error_argument
from .fortran_interfaces import PREDEFINED_PROCEDURES, SIZED_TYPES
from .table import Call, Table

# The ends of the names in MPICH's module mpi_sizeofs. A further v means an array.
MPICH_SIZES = {"ch": 1, "cx": 8, "d": 8, "i": 4, "i1": 1, "i2": 2, "i8": 8, "l": 4, "r": 4}
MPICH_HANDLE_TYPES = "comm datatype errhandler file group info message op request win".split()
ONLY_IN_F08 = ["MPI_F_sync_reg", "MPI_Status_f082f", "MPI_Status_f2f08", "MPI_Delete_error_class",
               "MPI_Delete_error_code", "MPI_Delete_error_string"]


def aliases(target: str, symbols: list[str]) -> list[str]:
    """By assembler names, since some of the symbols are macros in C."""
    return [f'[[gnu::alias("{target}")]] decltype({target}) alias_{symbol} asm("{symbol}");'
            for symbol in symbols if symbol != target]


def spellings(name: str) -> list[str]:
    """What the compilers make of a Fortran name, gfortran first."""
    return [name.lower() + "_", name.lower() + "__", name.lower(), name.upper()]


def both_spellings(name: str) -> list[str]:
    return spellings(name) + spellings("P" + name)


def entry_point(call: Call, prefix: str) -> list[str]:
    passed = arguments(call)
    parameters = [f"{each.pointee}* {each.name}" for each in passed if each.fortran_type]
    callee = f"fortran::{call.function}" if bypasses_c(call) else prefix + call.name
    statement = f"{callee}({', '.join(each.expression for each in passed)});"
    if has_error_argument(call):
        parameters.append("MPI_Fint* ierror")
        statement = f"*ierror = {statement}"
    elif call.result:
        statement = f"return {statement}"
    parameters += [f"std::size_t {each.name}_length" for each in passed if each.has_hidden_length]
    steps = [f"const OuterCaller program({CALLER});",
             *(each.before for each in passed), statement, *(each.after for each in passed)]
    symbols = spellings(prefix + call.name)
    return [f"{call.result.c_type if call.result else 'void'} {symbols[0]}"
            f"({', '.join(parameters)}) {{",
            *(f"  {step}" for step in steps if step), "}", *aliases(symbols[0], symbols)]


def refusal(name: str) -> list[str]:
    symbols = both_spellings(name)
    return [f'void {symbols[0]}() {{ refuse_fortran_call("{name}"); }}',
            *aliases(symbols[0], symbols)]


def f08_symbols(name: str) -> list[str]:
    """Both forms, since only MPICH knows which calls have a choice buffer."""
    stem, end = name.lower().removesuffix("_c"), "_large_" if name.endswith("_c") else "_"
    profiled = "p" + stem.replace("_", "r_", 1)
    return [f"{start}_{form}{end}" for start in (stem, profiled) for form in ("f08", "f08ts")]


def not_built(table: Table) -> list[str]:
    missing = [name for name in table.not_built if not name.startswith("MPI_T_")]
    lines = [line for name in missing if not name.endswith("_c") for line in refusal(name)]
    names = missing + [call.name for call in fortran_calls(table)] + ONLY_IN_F08
    symbols = {symbol for name in names for symbol in f08_symbols(name)}
    return lines + aliases("refuse_f08", sorted(symbols))


def helpers() -> list[str]:
    lines = [f"static void give_size_{size}(void*, MPI_Fint* size, MPI_Fint* ierror) {{ "
             f"*size = {size}; *ierror = MPI_SUCCESS; }}"
             for size in sorted({each.size for each in SIZED_TYPES})]
    for each in SIZED_TYPES:
        lines += aliases(f"give_size_{each.size}", [f"{each.procedure}_"])
    for end, size in MPICH_SIZES.items():
        name = f"__mpi_sizeofs_MOD_mpi_sizeof_{end}"
        lines += aliases(f"give_size_{size}", [name, name + "v"])
    for end, target in (("eq", "same_handles"), ("neq", "different_handles")):
        lines += aliases(target, [f"__mpi_constants_MOD_{t}{end}" for t in MPICH_HANDLE_TYPES])
    for name, target in PREDEFINED_PROCEDURES.items():
        lines += aliases(target, both_spellings(name))
    return lines


def files(table: Table) -> dict[str, str]:
    sections = [entry_point(call, prefix) for call in fortran_calls(table) for prefix in ("", "P")]
    sections += [helpers(), not_built(table)]
    return {"fortran_entry_points/all.cpp":
            fill("fortran_entry_points.cpp.in", ["\n".join(lines) for lines in sections])}
