"""Writes the statements by which an entry point shows its call to --check."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

from .table import Call, Parameter, Table, TableError, read_lines

COLLECTIVE_CALLS = Path(__file__).parent.parent / "table" / "collective_calls.txt"

# The members of BufferArguments, each with the parameters that may give it.
SENT = {"address": "sendbuf buffer", "count": "sendcount count", "counts": "sendcounts",
        "displacements": "sdispls displs", "type": "sendtype datatype", "types": "sendtypes"}
RECEIVED = {"address": "recvbuf buffer", "count": "recvcount count", "counts": "recvcounts",
            "displacements": "rdispls displs", "type": "recvtype datatype", "types": "recvtypes"}

# MPI owns the parent communicator, and the watcher sees these requests when they start.
NOT_NOTED = {"MPI_Comm_get_parent", "MPI_Isend", "MPI_Issend", "MPI_Irsend", "MPI_Irecv"}


@dataclass(frozen=True)
class Collective:
    pattern: str
    shared: tuple[str, ...]


@functools.cache
def collectives() -> dict[str, Collective]:
    found = {}
    for pattern, *calls in map(str.split, read_lines(COLLECTIVE_CALLS)):
        for name, *shared in (re.findall(r"\w+", call) for call in calls):
            found[name] = Collective(pattern, tuple(shared))
    return found


def check_names(table: Table) -> None:
    if unknown := collectives().keys() - {call.name for call in table.calls}:
        raise TableError(f"{COLLECTIVE_CALLS}: the table has no call {', '.join(sorted(unknown))}")


def blocking_form(name: str) -> str:
    return re.sub(r"^MPI_I(\w)", lambda match: "MPI_" + match[1].upper(),
                  re.sub(r"^(MPI_(?:Comm|File)_)i", r"\1", name))


def handle_of(parameter: Parameter) -> str:
    value = parameter.name if parameter.direction == "in" else "*" + parameter.name
    return f"handle_of_file({value})" if parameter.kind.name == "file" else value


def buffer_arguments(parameters: dict[str, Parameter], sources: dict[str, str]) -> str:
    given = {member: name for member, names in sources.items()
             for name in reversed(names.split()) if name in parameters}
    members = []
    for member, name in given.items():
        in_bytes = parameters[name].kind.name == "aint"
        members.append(f".{'byte_' if in_bytes else ''}{member} = {name}")
    members += [f".has_{member} = true" for member in ("counts", "types") if member in given]
    return "{" + ", ".join(members) + "}"


def shared_argument(parameter: Parameter) -> str:
    name = parameter.name
    values = f'checked_array({name}, {parameter.length}, "{name}")' if parameter.is_array else (
        f"{{&{name}, 1}}")
    return f'{{"{name}", {values}, {str(parameter.kind.family == "logical").lower()}}}'


def collective_hook(call: Call) -> list[str]:
    is_nonblocking = call.name not in collectives()
    collective = collectives().get(blocking_form(call.name) if is_nonblocking else call.name)
    if collective is None:
        return []
    parameters = {p.name: p for p in call.parameters}
    members = [f".pattern = checks::Pattern::{collective.pattern}"]
    if collective.pattern not in ("plain", "freeing"):
        members += [f".sent = {buffer_arguments(parameters, SENT)}",
                    f".received = {buffer_arguments(parameters, RECEIVED)}"]
    members += [f".{name} = {name}" for name in ("root", "op") if name in parameters]
    if collective.shared:
        shared = (shared_argument(parameters[name]) for name in collective.shared)
        members.append(f".shared = {{{', '.join(shared)}}}")
    if is_nonblocking:
        members.append(".is_nonblocking = true")
    owner = next(p for p in call.parameters if "handles_errors" in p.kind.traits)
    return [f"checks::before_collective(caller, {handle_of(owner)}, {{{', '.join(members)}}});"]


def single_handles(call: Call, direction: str) -> list[Parameter]:
    return [p for p in call.parameters if p.kind.family == "handle" and p.direction == direction
            and not p.is_array and p.kind.name != "message" and "optional" not in p.modifiers]


def guarded(statements: list[str]) -> list[str]:
    if not statements:
        return []
    return ["if (caller.watcher != nullptr) [[unlikely]] {", *(f"  {s}" for s in statements), "}"]


def before(call: Call) -> list[str]:
    frees = call.name.endswith(("_free", "_close", "_disconnect"))
    return guarded(collective_hook(call) + [
        f"checks::before_freeing(caller, {handle_of(p)});"
        for p in single_handles(call, "inout") if frees and p.kind.name != "request"])


def after(call: Call) -> list[str]:
    return guarded([f"checks::after_making(caller, {handle_of(p)}, call.site());"
                    for p in single_handles(call, "out") if call.name not in NOT_NOTED])
