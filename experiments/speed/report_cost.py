#!/usr/bin/env python3
"""Prints what --report adds to the wall time of runs that do nothing but send messages.

Runs with and without it alternate, and the least time of each counts. It fails if a run takes more
than twice as long with the report. Run it on an idle machine.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
MOST_RATIO = 2
# Ranks, isolation and the arguments of patterns.c.
JOBS = [(2, "process", "pingpong 8 200000"),
        (2, "fiber", "pingpong 8 2000000"),
        (1024, "fiber", "ring 8 400"),
        (1024, "fiber", "allreduce 8 100"),
        (4096, "fiber", "ring 8 2500")]


def cost_of(command: list[str], folder: Path) -> tuple[float, int]:
    """Gives the seconds, and the peak bytes of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    return seconds, usage.ru_maxrss << 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mpisim", type=Path, default=HERE.parents[1] / "build/bin/mpisim")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each (default: 3)")
    options = parser.parse_args()
    mpisim = str(options.mpisim.resolve())
    ratios = []
    print("| Workload | Ranks | Isolation | Messages | Plain (s) | With `--report` (s) | Ratio "
          "| Largest process (MB) | Page (MB) |\n|---|--:|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([mpisim, "cc", "-O2", "-g", str(HERE / "patterns.c"), "-o", "patterns"],
                       cwd=folder, check=True)
        for ranks, isolation, pattern in JOBS:
            run = [mpisim, *f"run -q --json run.json -p infiniband --compute none -n {ranks} "
                            f"--isolation {isolation}".split()]
            program = ["./patterns", *pattern.split()]
            pairs = [(cost_of(run + program, folder),
                      cost_of([*run, "--report", "run.html", *program], folder))
                     for _ in range(options.repeats)]
            (plain, _), (reported, peak) = (min(costs) for costs in zip(*pairs))
            ratios.append(reported / plain)
            messages = json.loads((folder / "run.json").read_text())["messages"]
            page = (folder / "run.html").stat().st_size
            print(f"| `{pattern}` | {ranks:,} | {isolation} | {messages:,} | {plain:.2f} "
                  f"| {reported:.2f} | {ratios[-1]:.2f} | {peak / 1e6:.0f} | {page / 1e6:.1f} |",
                  flush=True)
    return 0 if max(ratios) <= MOST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
