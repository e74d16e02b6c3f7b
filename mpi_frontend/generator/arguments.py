"""Decides how each C argument is checked, and as what it reaches the semantic function."""

from dataclasses import dataclass, replace

from .c_header import c_parameter
from .table import Call, Parameter


@dataclass(frozen=True)
class Argument:
    name: str
    cpp_type: str
    expression: str  # Empty if the function does not get it.
    lookup: str = ""  # Lookups run first, so that checks can use what they find.
    check: str = ""


def unchanged(parameter: Parameter, check: str = "") -> Argument:
    c_type = c_parameter(parameter).removesuffix(f" {parameter.name}")
    return Argument(parameter.name, c_type, parameter.name, check=check)


def null_check(parameter: Parameter) -> str:
    if "optional" in parameter.modifiers:
        return ""
    return f'check_pointer({parameter.name}, "{parameter.name}");'


def typed_buffer(parameter: Parameter) -> Argument:
    name, count, datatype = parameter.name, parameter.length, parameter.datatype
    function = "checked_buffer_or_in_place" if "in_place" in parameter.modifiers else (
        "checked_buffer")
    names = f'{{"{name}", "{count}", "{datatype}"}}'
    return Argument(name, "const TypedBuffer&", f"{name}_data", check=(
        f"const TypedBuffer {name}_data = {function}(caller, {name}, {count}, {datatype}, "
        f"{names});"))


def array(parameter: Parameter) -> Argument:
    name, kind = parameter.name, parameter.kind
    if "width" in kind.traits:
        element = f"{kind.c_type}[{kind.traits['width']}]"
    else:
        element = ("const " if parameter.direction == "in" else "") + kind.c_type
    return Argument(name, f"std::span<{element}>",
                    f'checked_array({name}, {parameter.length}, "{name}")')


def status(parameter: Parameter) -> Argument:
    name = parameter.name
    if parameter.direction == "out":
        return Argument(name, "MPI_Status*",
                        f'wanted_statuses({name}, {parameter.length or 1}, "{name}")')
    const = "const " if parameter.direction == "in" else ""
    return Argument(name, f"{const}MPI_Status&", f"*{name}",
                    check=f'check_status({name}, "{name}");')


def found_object(parameter: Parameter) -> Argument:
    name, traits = parameter.name, parameter.kind.traits
    cpp_type = ("const " if "const" in traits else "") + traits["object"]
    found = f'find_{parameter.kind.name}(caller, {name}, "{name}")'
    if "optional" in parameter.modifiers:
        cpp_type += "*"
        found = f"{name} == {traits['null']} ? nullptr : &{found}"
    else:
        cpp_type += "&"
    return Argument(name, cpp_type, f"{name}_object", f"{cpp_type} {name}_object = {found};")


def input_value(parameter: Parameter, call: Call) -> Argument:
    name, kind = parameter.name, parameter.kind
    if "object" in kind.traits:
        return found_object(parameter)
    if "peer" in kind.traits:
        comm = next(p.name for p in call.parameters
                    if p.kind.traits.get("object") == "Communicator")
        return unchanged(parameter, f'check_{kind.name}({comm}_object, {name}, "{name}");')
    if "checked" in kind.traits:
        return unchanged(parameter, f'check_{kind.name}({name}, "{name}");')
    return Argument(name, "bool", f"{name} != 0") if kind.family == "logical" else (
        unchanged(parameter))


def argument(parameter: Parameter, call: Call) -> Argument:
    name, family, is_input = parameter.name, parameter.kind.family, parameter.direction == "in"
    if "raw" in parameter.modifiers or (parameter.is_array and parameter.length == "*"):
        return unchanged(parameter)
    if family == "buffer":
        return typed_buffer(parameter) if parameter.datatype else unchanged(parameter)
    if family == "status":
        return status(parameter)
    if family == "string" and is_input:
        return Argument(name, "std::string_view", name, check=null_check(parameter))
    if family == "opaque" and is_input:
        return unchanged(parameter)
    if family in ("string", "opaque", "callback"):
        return unchanged(parameter, null_check(parameter))
    if parameter.is_array:
        return array(parameter)
    if is_input:
        return input_value(parameter, call)
    if "optional" in parameter.modifiers:
        return unchanged(parameter)
    return Argument(name, f"{parameter.kind.c_type}&", f"*{name}", check=null_check(parameter))


def arguments(call: Call) -> list[Argument]:
    """A typed buffer stands for its count and its datatype too, and a span for its length."""
    in_buffers = {name for p in call.parameters if p.datatype for name in (p.length, p.datatype)}
    pairs = [(p, argument(p, call)) for p in call.parameters if p.name not in in_buffers]
    in_spans = {p.length for p, each in pairs if each.cpp_type.startswith("std::span")}
    passed = [replace(each, expression="") if each.name in in_spans else each for _, each in pairs]
    if "nonblocking" in call.flags:
        passed[-1] = unchanged(call.parameters[-1], null_check(call.parameters[-1]))
    elif call.has_nonblocking_form:
        passed.append(Argument("request", "MPI_Request*", "nullptr"))
    return passed
