"""Writes calls/CHAPTER.hpp, which declares the functions that give the calls their meaning."""

from .arguments import arguments
from .table import Call, Chapter, Table


def declaration(call: Call) -> str:
    parameters = ["Rank&"] + [f"{each.cpp_type} {each.name}" for each in arguments(call)
                              if each.expression]
    result = call.result.c_type if call.result else "void"
    return f"{result} {call.function}({', '.join(parameters)});"


def header(chapter: Chapter) -> str:
    kinds = [parameter.kind.traits for call in chapter.calls for parameter in call.parameters]
    types = {f"{'struct' if 'struct' in traits else 'class'} {traits['object']};"
             for traits in kinds if "object" in traits}
    return "\n".join([
        f"// Generated from table/calls/{chapter.name}.txt.",
        "#pragma once\n",
        "#include <mpi_constants.h>\n",
        "#include <span>",
        "#include <string_view>\n",
        "namespace mpisim {",
        *sorted(types | {"class Rank;", "struct TypedBuffer;"}),
        "}\n",
        "namespace mpisim::calls {",
        *(declaration(call) for call in chapter.calls
          if not call.same_as and "cast" not in call.flags),
        "}\n"])


def files(table: Table) -> dict[str, str]:
    return {f"calls/{chapter.name}.hpp": header(chapter) for chapter in table.chapters}
