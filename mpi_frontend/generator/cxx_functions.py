"""Gives each member its C++ overloads, which call the C function."""

from dataclasses import dataclass

from .cxx_names import Member, c_type_of
from .table import Kind, Parameter, TableError

# For each kind, the C++ parameter and the C argument.
OPAQUE_FORMS = {
    "argc": ("int& {}", "&{}"),
    "argv": ("char**& {}", "&{}"),
    "attribute": ("const void* {}", "const_cast<void*>({})"),
    "out attribute": ("void* {}", "{}"),
    "memory": ("const void* {}", "const_cast<void*>({})"),
    "out memory": ("void*& {}", "&{}"),
    "arguments": ("const char* {}[]", "const_cast<char**>({})"),
    "commands": ("const char* {}[]", "const_cast<char**>({})"),
    "argument_lists": ("const char** {}[]", "const_cast<char***>({})")}


@dataclass(frozen=True)
class Function:
    result: str
    parameters: list[str]
    body: list[str]
    is_static: bool
    is_const: bool


def cxx_type(kind: Kind) -> str:
    if kind.family == "logical":
        return "bool"
    return "Intracomm" if kind.name == "intracomm" else kind.c_type.removeprefix("MPI_")


def object_parameter(member: Member) -> Parameter | None:
    if "static" in member.options:
        return None
    return next((p for p in member.call.parameters if p.kind.c_type == c_type_of(member.owner)
                 and p.direction != "out" and not p.is_array), None)


def result_parameter(member: Member) -> Parameter | None:
    outputs = {p.name: p for p in member.call.parameters
               if p.direction == "out" and not p.is_array and p.name != "resultlen"
               and (p.kind.family in ("number", "logical", "index", "handle")
                    or p.kind.name == "memory")}
    if len(outputs) == 1:
        return outputs.popitem()[1]
    return outputs.get(member.options.get("returns", "flag"))


def default_argument(parameter: Parameter) -> str:
    """What the shorter overload passes, if that one lacks the parameter."""
    if parameter.kind.family == "status" and parameter.direction == "out":
        return "MPI_STATUSES_IGNORE" if parameter.is_array else "MPI_STATUS_IGNORE"
    if parameter.kind.name == "weight" and parameter.direction == "in":
        return "MPI_UNWEIGHTED"
    return "0" if parameter.name == "array_of_errcodes" or parameter.kind.name in (
        "argc", "argv") else ""


def object_form(parameter: Parameter, member: Member) -> tuple[str, str]:
    """But for communicators, an object is its C value and nothing more, so arrays need no copy."""
    name, kind = parameter.name, parameter.kind
    const = "const " if parameter.direction == "in" else ""
    cast = f"reinterpret_cast<{const}{kind.c_type}*>"
    if parameter.is_array:
        is_own = kind.c_type == c_type_of(member.owner)
        return f"{const}{member.owner if is_own else cxx_type(kind)} {name}[]", f"{cast}({name})"
    return f"{const}{cxx_type(kind)}& {name}", name if const else f"{cast}(&{name})"


def form(parameter: Parameter, member: Member) -> tuple[str, str]:
    """The C++ parameter and the C argument."""
    name, kind = parameter.name, parameter.kind
    const = "const " if parameter.direction == "in" else ""
    if kind.family in ("opaque", "callback"):
        key = kind.name if const else f"out {kind.name}"
        if key not in OPAQUE_FORMS:
            raise TableError(f"{member.call.name}: C++ has no rule for the kind {key}")
        return OPAQUE_FORMS[key][0].format(name), OPAQUE_FORMS[key][1].format(name)
    if kind.family in ("buffer", "string"):
        return f"{const}{kind.c_type}* {name}", name
    if kind.family in ("handle", "status"):
        return object_form(parameter, member)
    if "width" in kind.traits:
        row = f"[{kind.traits['width']}]"
        return f"const int {name}[]{row}", f"const_cast<int(*){row}>({name})"
    if parameter.is_array:
        length = "Get_dim()" if parameter.length == "*" else parameter.length
        flags = f"detail::{'Flags' if const else 'FlagResults'}({name}, {length}).for_c()"
        return f"{const}{cxx_type(kind)} {name}[]", flags if kind.family == "logical" else name
    if const:
        return f"{cxx_type(kind)} {name}", name
    return f"{cxx_type(kind)}& {name}", f"&{name}"


def result_type(member: Member, result: Parameter) -> str:
    is_own = result.kind.c_type == c_type_of(member.owner)
    return member.options.get("gives", member.owner if is_own else cxx_type(result.kind))


def function(member: Member, is_short: bool) -> Function:
    call, own, result = member.call, object_parameter(member), result_parameter(member)
    is_const = own is not None and (own.direction == "in" or "const" in member.options)
    declared, passed, body = {}, [], []
    for parameter in call.parameters:
        if parameter is own and own.direction == "inout" and is_const:
            body.append(f"{own.kind.c_type} copy = value_;")
            passed.append("&copy")
        elif parameter is own:
            passed.append("value_" if is_const and own.kind.family == "handle" else "&value_")
        elif parameter is result:
            body.append(f"{result.kind.c_type} result = {result.kind.traits.get('null', 0)};")
            passed.append("&result")
        elif is_short and default_argument(parameter):
            passed.append(default_argument(parameter))
        else:
            declared[parameter.name], expression = form(parameter, member)
            passed.append(expression)
    last = member.options.get("last", "").split(",")
    parameters = [declared[name] for name in sorted(declared, key=lambda name: name in last)]
    parameters += ["..."] if "variadic" in call.flags else []
    body.append(f"{'return ' if call.result else ''}{call.name}({', '.join(passed)});")
    returned = cxx_type(call.result) if call.result else "void"
    if result:
        returned = result_type(member, result)
        body.append("return result != 0;" if returned == "bool" else "return result;")
    return Function(returned, parameters, body, own is None, is_const)


def overloads(member: Member) -> list[Function]:
    if "by_hand" in member.options:
        return []
    has_short_form = any(map(default_argument, member.call.parameters))
    return [function(member, False)] + ([function(member, True)] if has_short_form else [])
