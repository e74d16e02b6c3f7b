"""Runs the built mpisim as a user would."""

import os
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MPISIM_BUILD", SOURCE / "build"))
MPISIM = BUILD / "bin" / "mpisim"
PROGRAMS = Path(__file__).resolve().parent / "programs"
# Real measurements and outside cases. They are no part of the project: tests skip without them.
SHARED = Path(os.environ.get("MPISIM_SHARED", SOURCE.parent / "shared"))


def mpisim(*arguments, status=0, timeout=120, **options):
    """Runs mpisim, checks its exit status unless that is None, and returns the finished process."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run([MPISIM, *map(str, arguments)], capture_output=True, text=True,
                          timeout=timeout, **options)
    assert status in (None, done.returncode), f"{done.returncode}\n{done.stdout}\n{done.stderr}"
    return done
