"""Decides the class and the name of each call's C++ form. table/cxx_names.txt has the rule."""

from dataclasses import dataclass, field
from pathlib import Path

from .table import Call, Table, TableError, read_lines

EXCEPTIONS = Path(__file__).parent.parent / "table" / "cxx_names.txt"
OPTIONS = {"static", "const", "gives", "returns", "last", "by_hand"}

CLASS_OF_PREFIX = {"Type": "Datatype", "Cart": "Cartcomm", "Graph": "Graphcomm"} | {
    name: name for name in "Comm Errhandler File Grequest Group Info Op Request Status Win".split()}


@dataclass(frozen=True)
class Member:
    call: Call
    owner: str  # Empty for a function outside the classes.
    name: str
    options: dict[str, str] = field(default_factory=dict)


def c_type_of(owner: str) -> str:
    base = next((name for name in ("Comm", "Request") if owner.endswith(name.lower())), owner)
    return f"MPI_{base}"


def regular_member(call: Call) -> Member:
    name = call.name.removeprefix("MPI_")
    prefix, _, rest = name.partition("_")
    if prefix in CLASS_OF_PREFIX:
        return Member(call, CLASS_OF_PREFIX[prefix], rest.capitalize())
    types = [p.kind.c_type for p in call.parameters if p.direction != "out"]
    owners = (owner for owner in ("Comm", "Win", "Request", "Status") if f"MPI_{owner}" in types)
    return Member(call, next(owners, ""), name)


def irregular_members(call: Call, words: list[str]) -> list[Member]:
    owners, _, name = words[0].rpartition("::")
    options = dict(word.partition("=")[::2] for word in words[1:])
    if not OPTIONS.issuperset(options):
        raise TableError(f"{EXCEPTIONS}: unknown option for {call.name}")
    return [Member(call, owner, name, options) for owner in owners.split(",")]


def members(table: Table) -> list[Member]:
    """The standard gives no C++ form to what it had deprecated, or added later."""
    exceptions = {words[0]: words[1:] for words in map(str.split, read_lines(EXCEPTIONS))}
    found = []
    for call in table.calls:
        if call.name in exceptions:
            found += irregular_members(call, exceptions.pop(call.name))
        elif call.flags.isdisjoint({"c_only", "deprecated", "mpi3", "extension"}):
            found.append(regular_member(call))
    if exceptions:
        raise TableError(f"{EXCEPTIONS}: the table has no call {', '.join(exceptions)}")
    return found
