"""Reads the table, whose form table/README.md describes."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path

FLAGS = {"local", "anytime", "file_errors", "cast", "variadic", "c_only", "deprecated", "mpi3",
         "extension", "nonblocking"}
MODIFIERS = {"out", "inout", "optional", "raw", "in_place"}


class TableError(Exception):
    """A line of the table is wrong."""


@dataclass(frozen=True)
class Kind:
    name: str
    family: str
    c_type: str
    traits: dict[str, str]


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    modifiers: frozenset[str]
    length: str  # Empty for a scalar, "*" if no parameter gives it.
    datatype: str  # For a typed buffer, the parameter that gives its type.

    @property
    def direction(self) -> str:
        return next((word for word in ("out", "inout") if word in self.modifiers), "in")

    @property
    def is_array(self) -> bool:
        return bool(self.length) and self.kind.family not in ("buffer", "string", "opaque")


@dataclass(frozen=True)
class Call:
    name: str
    function: str  # The semantic function, in mpisim::calls.
    parameters: tuple[Parameter, ...]
    result: Kind | None  # None: an error code.
    flags: frozenset[str]
    same_as: str = ""
    has_nonblocking_form: bool = False


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    calls: list[Call]


@dataclass(frozen=True)
class ConstantGroup:
    c_type: str
    title: str
    values: dict[str, str]
    is_c_only: bool = False


@dataclass(frozen=True)
class Table:
    chapters: list[Chapter]
    constants: list[ConstantGroup]
    not_built: list[str]

    @property
    def calls(self) -> list[Call]:
        return [call for chapter in self.chapters for call in chapter.calls]


def read_lines(path: Path) -> list[str]:
    """Without comments and blank lines, and with indented lines joined to the one before."""
    text = re.sub(r"#.*", "", path.read_text(encoding="utf-8"))
    return [line.strip() for line in re.sub(r"\n[ \t]+", " ", text).splitlines() if line.strip()]


def read_kinds(path: Path) -> dict[str, Kind]:
    kinds = {}
    for line in read_lines(path):
        name, family, c_type, *traits = line.split()
        kinds[name] = Kind(name, family, c_type, dict(t.partition("=")[::2] for t in traits))
    return kinds


def read_constants(path: Path) -> list[ConstantGroup]:
    groups = []
    for line in read_lines(path):
        if heading := re.fullmatch(r"\[(\S+)( c_only)?\] (.+)", line):
            groups.append(ConstantGroup(heading[1], heading[3], {}, bool(heading[2])))
        else:
            name, value = line.split()
            groups[-1].values[name] = value
    return groups


def parse_parameter(text: str, kinds: dict[str, Kind]) -> Parameter:
    match = re.fullmatch(r"(?:(\w+): )?((?:\w+ )*)(\w+)(?:\[(\w+|\*)(?: of (\w+))?\])?", text)
    if not match or match[3] not in kinds or not MODIFIERS.issuperset(match[2].split()):
        raise TableError(f"cannot read the parameter '{text}'")
    return Parameter(match[1] or match[3], kinds[match[3]], frozenset(match[2].split()),
                     match[4] or "", match[5] or "")


def parse_flags(text: str) -> frozenset[str]:
    if not FLAGS.issuperset(text.split()):
        raise TableError(f"unknown flag in '{text.strip()}'")
    return frozenset(text.split())


def parse_call(line: str, kinds: dict[str, Kind], earlier: dict[str, Call]) -> Call:
    if alias := re.fullmatch(r"(\w+) = (\w+)(.*)", line):
        if alias[2] not in earlier:
            raise TableError(f"{alias[2]} must come first, in the same chapter")
        original = earlier[alias[2]]
        flags = parse_flags(alias[3])
        added = (parse_parameter("out request", kinds),) if "nonblocking" in flags else ()
        return replace(original, name=alias[1], same_as=original.name,
                       parameters=original.parameters + added, flags=original.flags | flags)
    match = re.fullmatch(r"(\w+)\((.*)\)(?: -> (\w+))?(.*)", line)
    if not match:
        raise TableError("cannot read the call")
    parameters = tuple(parse_parameter(text.strip(), kinds) for text in match[2].split(",") if text)
    return Call(match[1], match[1].removeprefix("MPI_").lower(), parameters,
                kinds[match[3]] if match[3] else None, parse_flags(match[4]))


def read_chapter(path: Path, kinds: dict[str, Kind]) -> Chapter:
    title, *lines = read_lines(path)
    calls: dict[str, Call] = {}
    for line in lines:
        try:
            call = parse_call(line, kinds, calls)
        except TableError as error:
            raise TableError(f"{path}: {error}: {line}") from error
        calls[call.name] = call
        if "nonblocking" in call.flags:
            calls[call.same_as] = replace(calls[call.same_as], has_nonblocking_form=True)
    return Chapter(path.stem, title, list(calls.values()))


def read_table(folder: Path) -> Table:
    kinds = read_kinds(folder / "kinds.txt")
    chapters = [read_chapter(path, kinds) for path in sorted(folder.glob("calls/*.txt"))]
    built = set()
    for chapter in chapters:
        for call in chapter.calls:
            if call.name in built:
                raise TableError(f"{chapter.name}.txt: {call.name} is in another chapter too")
            built.add(call.name)
    exports = " ".join(read_lines(folder / "mpich_exports.txt")).split()
    return Table(chapters, read_constants(folder / "constants.txt"),
                 [name for name in exports if name not in built])
