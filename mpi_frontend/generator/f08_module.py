"""Writes the sources of the module mpi_f08."""

from .c_header import fill
from .f08_arguments import HANDLE_TYPES, f08_calls, is_section, keeps_buffers, specific_name
from .fortran_arguments import NUMBER_TYPES, argument, value_type
from .fortran_interfaces import KEYWORDS, SIZED_TYPES, constant_value, size_interface
from .table import Call, Parameter, Table

ADDRESS = NUMBER_TYPES["MPI_Aint"]
POINTER = "type(c_ptr), value"
OWNERS = {"Comm": "MPI_Comm", "Type": "MPI_Datatype", "Win": "MPI_Win"}


def callbacks() -> dict[str, dict[str, str]]:
    """The type of each argument of each abstract interface."""
    state, error = {"extra_state": ADDRESS}, {"ierror": "integer"}
    datatype = {"datatype": "type(MPI_Datatype)"}
    found = {
        "MPI_User_function": {"invec": POINTER, "inoutvec": POINTER, "len": "integer"} | datatype,
        "MPI_Grequest_query_function": state | {"status": "type(MPI_Status)"} | error,
        "MPI_Grequest_free_function": state | error,
        "MPI_Grequest_cancel_function": state | {"complete": "logical"} | error,
        "MPI_Datarep_extent_function": datatype | {"extent": ADDRESS} | state | error,
        "MPI_Datarep_conversion_function":
            {"userbuf": POINTER, **datatype, "count": "integer", "filebuf": POINTER,
             "position": NUMBER_TYPES["MPI_Offset"], **state, **error}}
    for owner in ("Comm", "Win", "File"):
        found[f"MPI_{owner}_errhandler_function"] = {owner.lower(): f"type(MPI_{owner})",
                                                     "error_code": "integer"}
    for owner, handle in OWNERS.items():
        word = owner.lower()
        original, keyval = f"type({handle})", {f"{word}_keyval": "integer"}
        found[f"MPI_{owner}_copy_attr_function"] = {
            f"old{word}": original, **keyval, **state, "attribute_val_in": ADDRESS,
            "attribute_val_out": ADDRESS, "flag": "logical", **error}
        found[f"MPI_{owner}_delete_attr_function"] = {
            handle.removeprefix("MPI_").lower(): original, **keyval, "attribute_val": ADDRESS,
            **state, **error}
    return found


def procedure(heading: str, body: list[str]) -> str:
    kind = "function" if "function " in heading else "subroutine"
    return "\n".join([f"    {heading}", *(f"      {line}" for line in body), f"    end {kind}"])


def block(heading: str, procedures: list[str]) -> str:
    return "\n".join([f"  {heading}", *procedures, "  end interface"])


def callback_declarations() -> str:
    interfaces = [procedure(f"subroutine {name}({', '.join(types)})",
                            ["import", *(f"{each} :: {word}" for word, each in types.items())])
                  for name, types in callbacks().items()]
    lines = [block("abstract interface", interfaces),
             "  procedure(MPI_Datarep_conversion_function) :: MPI_CONVERSION_FN_NULL"]
    for owner in OWNERS:
        start = f"MPI_{owner.upper()}"
        lines += [f"  procedure(MPI_{owner}_copy_attr_function) :: {start}_DUP_FN",
                  f"  procedure(MPI_{owner}_copy_attr_function) :: {start}_NULL_COPY_FN",
                  f"  procedure(MPI_{owner}_delete_attr_function) :: {start}_NULL_DELETE_FN"]
    return "\n".join(lines)


def buffer_attributes(chapter: str, call: Call, parameter: Parameter) -> str:
    """INTENT(IN) would tell gfortran that the address is not kept."""
    if keeps_buffers(chapter, call):
        return ", asynchronous"
    return ", intent(in)" if parameter.direction == "in" else ""


def declaration(chapter: str, call: Call, parameter: Parameter, name: str) -> str:
    kind = parameter.kind
    if is_section(parameter):
        return f"type(*){buffer_attributes(chapter, call, parameter)} :: {name}(..)"
    if kind.family == "callback":
        return f"procedure({kind.c_type.removesuffix('*')}) :: {name}"
    older = argument(parameter, call)
    declared, shape = older.fortran_type, older.shape
    if kind.family == "handle":
        declared = f"type({kind.c_type})"
    elif kind.family == "status":
        declared, shape = "type(MPI_Status)", "(*)" if parameter.is_array else ""
    elif kind.name == "f08_status":
        declared, shape = "type(MPI_Status)", ""
    elif kind.name == "memory":
        declared, shape = "type(c_ptr)", ""
    # Not OUT: a call may leave an output as it is, as MPI_Info_get does.
    intent = "in" if parameter.direction == "in" else "inout"
    return f"{declared}, intent({intent}) :: {name}{shape}"


def interface(chapter: str, call: Call, prefix: str) -> str:
    named = {KEYWORDS.get(each.name, each.name): each for each in call.parameters
             if argument(each, call).fortran_type}
    body = ["import", *(declaration(chapter, call, each, name) for name, each in named.items())]
    specific, names = prefix + specific_name(call), list(named)
    if call.result:
        heading = f"function {specific}({', '.join(names)})"
        body.append(f"{value_type(call.result)} :: {specific}")
    else:
        heading = f"subroutine {specific}({', '.join([*names, 'ierror'])})"
        body.append("integer, optional, intent(inout) :: ierror")
    if keeps_buffers(chapter, call):
        heading += f" bind(C, name='{specific}')"
    return block(f"interface {prefix}{call.name}", [procedure(heading, body)])


def comparisons(handle: str) -> dict[str, tuple[str, str]]:
    """By name, with the operator. As in MPICH, one side may be a handle of the module mpi."""
    own = (f"type({handle})", "%MPI_VAL")
    older = ("integer", "")
    found = {}
    for word, operator in (("eq", "=="), ("neq", "/=")):
        for name, left, right in ((f"{handle}_{word}", own, own),
                                  (f"{handle}_f08_{word}_f", own, older),
                                  (f"{handle}_f_{word}_f08", older, own)):
            found[name] = operator, procedure(
                f"elemental logical function {name}(left, right)",
                [f"{left[0]}, intent(in) :: left", f"{right[0]}, intent(in) :: right",
                 f"{name} = left{left[1]} {operator} right{right[1]}"])
    return found


def handle_types() -> list[str]:
    types = [f"  type, bind(C), public :: {handle}\n    integer :: MPI_VAL\n  end type"
             for handle in HANDLE_TYPES]
    functions = {name: each for handle in HANDLE_TYPES
                 for name, each in comparisons(handle).items()}
    operators = [block(f"interface operator({operator})", [f"    module procedure {name}"])
                 for name, (operator, _) in functions.items()]
    return [*types, *operators, "contains", *(text for _, text in functions.values()), "end module"]


def constants(table: Table) -> str:
    lines = ["use mpi_f08_types", "implicit none",
             "integer, parameter :: MPI_ADDRESS_KIND = 8, MPI_OFFSET_KIND = 8, MPI_COUNT_KIND = 8",
             "integer, parameter :: MPI_INTEGER_KIND = 4, MPI_STATUS_SIZE = 5",
             "integer, parameter :: MPI_SOURCE = 3, MPI_TAG = 4, MPI_ERROR = 5",
             "logical, parameter :: MPI_SUBARRAYS_SUPPORTED = .true.",
             "logical, parameter :: MPI_ASYNC_PROTECTS_NONBLOCKING = .true."]
    for group in table.constants:
        if group.is_c_only or group.c_type.endswith("*"):
            continue
        for name in group.values:
            declared, value = NUMBER_TYPES.get(group.c_type, "integer"), constant_value(group, name)
            if group.c_type in HANDLE_TYPES:
                lines.append(f"type({group.c_type}), parameter :: {name} = {group.c_type}({value})")
            else:
                lines.append(f"{declared}, parameter :: {name} = {value}")
    return "\n".join(["module mpi_f08_compile_constants", *(f"  {line}" for line in lines),
                      "end module"])


def files(table: Table) -> dict[str, str]:
    interfaces = [interface(chapter, call, prefix)
                  for chapter, call in f08_calls(table) for prefix in ("", "P")]
    sizes = block("interface MPI_Sizeof", list(map(size_interface, SIZED_TYPES)))
    return {"mpi_f08_types.f90": fill("mpi_f08_types.f90.in", [*handle_types(), constants(table)]),
            "mpi_f08.f90": fill("mpi_f08.f90.in", [callback_declarations(), sizes, *interfaces])}
