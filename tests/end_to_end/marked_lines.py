"""Finds the lines of test programs by the comments that end them."""

import re

from harness import PROGRAMS


def place(mark, source="mistakes.c"):
    """Such as "mistakes.c:42"."""
    lines = (PROGRAMS / source).read_text().splitlines()
    [number] = [number for number, line in enumerate(lines, 1)
                if re.search(rf"(/\*|//|!) {mark}( \*/( }})?)?$", line)]
    return f"{(PROGRAMS / source).name}:{number}"
