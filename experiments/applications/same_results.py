#!/usr/bin/env python3
"""Runs prebuilt applications on their own MPICH and on mpisim, and compares their results.

The table is that of docs/outside-programs.md. The exit status is 1 if results differ, and 77 if an
application is missing. Those from conda-forge are installed on first use.
"""

import math
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from catalogue import APPLICATIONS, Application, Places, output_of
from environments import Missing
from tables import Table, study_options

# Sums may come in another order, and molecular dynamics magnifies their rounding.
TOLERANCE = 1e-9
MORE_RANKS = 4
STATUS_IF_MISSING = 77
NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


def result_of(application: Application, launcher: Sequence[object], **variables: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        output = output_of([*launcher, *application.command], Path(folder), **variables)
        if application.shows_result:
            output = output_of(application.shows_result, Path(folder))
    return "\n".join(re.findall(application.result_lines, output, re.MULTILINE))


def difference(ours: str, theirs: str) -> float:
    """The largest between their numbers, as a fraction. Infinite if anything else differs."""
    if not NUMBER.search(theirs) or NUMBER.sub("", ours).split() != NUMBER.sub("", theirs).split():
        return math.inf
    our_numbers, their_numbers = (list(map(float, NUMBER.findall(text))) for text in (ours, theirs))
    if len(our_numbers) != len(their_numbers):
        return math.inf
    return max((abs(one - other) / max(abs(one), abs(other))
                for one, other in zip(our_numbers, their_numbers) if one != other), default=0)


def compare(application: Application, mpisim: Path, table: Table) -> bool:
    theirs = result_of(application, [application.mpiexec, "-n", 2], **application.mpich_needs)
    ways: list[list[object]] = [["-p", "gige"], ["-p", "infiniband"], ["--native"]]
    if not application.depends_on_ranks:
        ways.append(["-p", "infiniband", "-n", MORE_RANKS])
    differences = [difference(result_of(application, [mpisim, "run", "-q", *way]), theirs)
                   for way in ways]
    cells = [f"{each:.0e}" if each else "same" for each in differences]
    table.add(application.title, application.mpich, f"{len(NUMBER.findall(theirs)):,}", *cells,
              *[""] * application.depends_on_ranks)
    return max(differences) <= TOLERANCE


def main() -> int:
    options = study_options(__doc__, list(APPLICATIONS)).parse_args()
    table = Table("Application", "Its MPICH", "Numbers", "`gige`", "`infiniband`", "`--native`",
                  f"{MORE_RANKS} ranks")
    all_agree, some_are_missing = True, False
    for name in options.only or APPLICATIONS:
        with tempfile.TemporaryDirectory() as folder:
            try:
                application = APPLICATIONS[name](Places(Path(folder), options.environments))
            except Missing as cause:
                print(f"{name} is left out: {cause}", file=sys.stderr)
                some_are_missing = True
                continue
            all_agree &= compare(application, options.mpisim, table)
    if options.write:
        table.write_into("outside-programs.md", "applications")
    return 1 if not all_agree else STATUS_IF_MISSING if some_are_missing else 0


if __name__ == "__main__":
    sys.exit(main())
