"""Decides how Fortran declares each argument, and how it reaches the C function."""

from dataclasses import dataclass

from .table import Call, Kind, Parameter, Table, TableError

NUMBER_TYPES = {"MPI_Aint": "integer(kind=MPI_ADDRESS_KIND)",
                "MPI_Offset": "integer(kind=MPI_OFFSET_KIND)",
                "MPI_Count": "integer(kind=MPI_COUNT_KIND)", "double": "real(kind=8)"}
CHOICE = "type(*)"

# Fortran's procedure has the very form of C's.
SAME_CALLBACKS = {"user_function", "comm_handler", "win_handler"}
# A C function of fortran/callbacks.hpp calls it, and finds it in the extra state.
RELAYED_CALLBACKS = {"request_query": "relay_query", "request_free": "relay_free",
                     "request_cancel": "relay_cancel", "datarep_extent": "relay_extent"}
# C cannot carry it, so the call goes to a function of fortran/callbacks.hpp instead.
OWN_CALLBACKS = {"comm_copier", "comm_deleter", "type_copier", "type_deleter", "win_copier",
                 "win_deleter", "file_handler"}


@dataclass(frozen=True)
class Argument:
    name: str
    fortran_type: str  # Empty if Fortran has no such argument.
    pointee: str  # What the entry point gets the address of.
    expression: str
    shape: str = ""
    is_input: bool = False
    before: str = ""
    after: str = ""
    holds_addresses: bool = False

    @property
    def is_unchecked(self) -> bool:
        """Programs pass a scalar for an array of one. For addresses, the kind matters more."""
        is_plain_array = self.shape == "(*)" and self.fortran_type in ("integer", "logical")
        return self.fortran_type == CHOICE or (is_plain_array and not self.holds_addresses)

    @property
    def has_hidden_length(self) -> bool:
        return self.fortran_type.startswith("character")


def fortran_calls(table: Table) -> list[Call]:
    return [call for call in table.calls
            if "c_only" not in call.flags and call.name.startswith("MPI_")]


def has_error_argument(call: Call) -> bool:
    return not call.result and "variadic" not in call.flags


def bypasses_c(call: Call) -> bool:
    return any(parameter.kind.name in OWN_CALLBACKS for parameter in call.parameters)


def value_type(kind: Kind) -> str:
    return "logical" if kind.family == "logical" else NUMBER_TYPES.get(kind.c_type, "integer")


def address_types(call: Call) -> tuple[str, str]:
    """MPI-1 kept addresses in default integers."""
    if "deprecated" in call.flags:
        return "integer", "MPI_Fint"
    return NUMBER_TYPES["MPI_Aint"], "MPI_Aint"


def length_of(parameter: Parameter, call: Call) -> str:
    is_argument = any(other.name == parameter.length for other in call.parameters)
    return f"*{parameter.length}" if is_argument else parameter.length


def integer_address(parameter: Parameter, call: Call) -> Argument:
    name = parameter.name
    if parameter.is_array:
        return Argument(name, "integer", "MPI_Fint",
                        f"widened_addresses({name}, {length_of(parameter, call)}).data()",
                        "(*)", is_input=True, holds_addresses=True)
    if parameter.direction == "in":
        return Argument(name, "integer", "MPI_Fint", f"*{name}", is_input=True)
    narrow = "narrowed_address" if call.function == "get_address" else "static_cast<MPI_Fint>"
    return Argument(name, "integer", "MPI_Fint", f"&{name}_in_c",
                    before=f"MPI_Aint {name}_in_c = 0;", after=f"*{name} = {narrow}({name}_in_c);")


def file_handle(parameter: Parameter) -> Argument:
    name = parameter.name
    if parameter.direction == "in":
        return Argument(name, "integer", "MPI_Fint", f"PMPI_File_f2c(*{name})", is_input=True)
    first = "MPI_FILE_NULL" if parameter.direction == "out" else f"PMPI_File_f2c(*{name})"
    return Argument(name, "integer", "MPI_Fint", f"&{name}_in_c",
                    before=f"MPI_File {name}_in_c = {first};",
                    after=f"*{name} = PMPI_File_c2f({name}_in_c);")


def index(parameter: Parameter) -> Argument:
    name = parameter.name
    if parameter.is_array:
        return Argument(name, "integer", "int", name, "(*)", before="*outcount = MPI_UNDEFINED;",
                        after=f"count_from_one({name}, *outcount);")
    return Argument(name, "integer", "int", name, before=f"*{name} = MPI_UNDEFINED;",
                    after=f"count_from_one({name}, 1);")


def value(parameter: Parameter) -> Argument:
    name, kind, is_input = parameter.name, parameter.kind, parameter.direction == "in"
    expression, shape = name, "(*)" if parameter.is_array else ""
    if "width" in kind.traits:
        width = kind.traits["width"]
        expression, shape = f"reinterpret_cast<int(*)[{width}]>({name})", f"({width}, *)"
    elif kind.name == "weight":
        expression = f"c_weights({name})"
    elif name == "array_of_errcodes":
        expression = f"c_error_codes({name})"
    elif is_input and not parameter.is_array:
        expression = f"c_keyval(*{name})" if kind.name == "keyval" else f"*{name}"
    return Argument(name, value_type(kind), kind.c_type, expression, shape, is_input)


def string(parameter: Parameter, call: Call) -> Argument:
    name = parameter.name
    if parameter.direction == "in":
        keeps_indent = call.name.endswith(("_set_name", "_error_string"))
        function = "without_padding" if keeps_indent else "without_blanks"
        expression = f"{function}({name}, {name}_length).c_str()"
    elif parameter.length not in ("", "*"):
        expression = f"StringResult({name}, {name}_length, {length_of(parameter, call)}).for_c()"
    else:
        raise TableError(f"{call.name}: Fortran needs to know the length of {name}")
    return Argument(name, "character(len=*)", "char", expression,
                    is_input=parameter.direction == "in")


def string_array(parameter: Parameter, call: Call) -> Argument:
    name, kind = parameter.name, parameter.kind.name
    count = "" if kind == "arguments" else "*count"
    comm = next(other.name for other in call.parameters if other.kind.c_type == "MPI_Comm")
    expression = f"SpawnStrings({name}, {name}_length, *root, *{comm}).{kind}({count})"
    shape = "(count, *)" if kind == "argument_lists" else "(*)"
    return Argument(name, "character(len=*)", "char", expression, shape, is_input=True)


def attribute(parameter: Parameter, call: Call) -> Argument:
    name = parameter.name
    place = f"*{call.parameters[0].name}, *{call.parameters[1].name}"
    if parameter.direction == "in":
        return Argument(name, *address_types(call), f"as_pointer(*{name})", is_input=True,
                        after=f"if (code == MPI_SUCCESS) keep_as_integer({place}, *{name});")
    fortran_type, pointee = address_types(call)
    return Argument(name, fortran_type, pointee, f"&{name}_in_c", before=f"void* {name}_in_c;",
                    after=f"if (code == MPI_SUCCESS && *flag) *{name} = "
                          f"static_cast<{pointee}>(attribute_as_integer({place}));")


def extra_state(parameter: Parameter, call: Call) -> Argument:
    name = parameter.name
    procedures = ", ".join(p.name for p in call.parameters if p.kind.family == "callback")
    expression = f"*{name}" if bypasses_c(call) else f"{call.function}_state({procedures}, {name})"
    return Argument(name, *address_types(call), expression)


def callback(parameter: Parameter, call: Call) -> Argument:
    name, kind = parameter.name, parameter.kind
    if kind.name in SAME_CALLBACKS:
        expression = f"reinterpret_cast<{kind.c_type}>({name})"
    elif kind.name in RELAYED_CALLBACKS:
        expression = RELAYED_CALLBACKS[kind.name]
    elif kind.name == "datarep_converter":
        expression = f"is_no_conversion({name}) ? nullptr : relay_{name.partition('_')[0]}"
    elif kind.name in OWN_CALLBACKS:
        expression = name
    else:
        raise TableError(f"{call.name}: Fortran has no rule for the kind {kind.name}")
    return Argument(name, "external", "Procedure", expression)


def opaque(parameter: Parameter, call: Call) -> Argument:
    name, kind = parameter.name, parameter.kind.name
    if kind in ("argc", "argv"):
        return Argument(name, "", "", "nullptr")
    if kind in ("arguments", "commands", "argument_lists"):
        return string_array(parameter, call)
    if kind == "attribute":
        return attribute(parameter, call)
    if kind == "extra_state":
        return extra_state(parameter, call)
    if kind != "memory":
        raise TableError(f"{call.name}: Fortran has no rule for the kind {kind}")
    if call.name == "MPI_Buffer_detach":  # Fortran passes the buffer, not a place for its address.
        return Argument(name, CHOICE, "void", "&address", "(*)",
                        before=f"void* address = {name};")
    return Argument(name, CHOICE, "void", f"c_buffer({name})", "(*)")


def argument(parameter: Parameter, call: Call) -> Argument:
    name, kind = parameter.name, parameter.kind
    if kind.family == "buffer":
        return Argument(name, CHOICE, "void", f"c_buffer({name})", "(*)")
    if kind.family == "status":
        shape = "(MPI_STATUS_SIZE, *)" if parameter.is_array else "(MPI_STATUS_SIZE)"
        return Argument(name, "integer", "MPI_Status", f"c_status({name})", shape,
                        is_input=parameter.direction == "in")
    if kind.family == "string":
        return string(parameter, call)
    if kind.family == "opaque":
        return opaque(parameter, call)
    if kind.family == "callback":
        return callback(parameter, call)
    if kind.family == "index":
        return index(parameter)
    if kind.c_type == "MPI_File":
        return file_handle(parameter)
    if kind.c_type == "MPI_Aint" and "deprecated" in call.flags:
        return integer_address(parameter, call)
    return value(parameter)


def arguments(call: Call) -> list[Argument]:
    return [argument(parameter, call) for parameter in call.parameters]
