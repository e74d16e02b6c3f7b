#!/usr/bin/env python3
"""Times patterns.c on mpisim and on SimGrid's SMPI in one go, and prints a Markdown table.

Needs a built mpisim, and smpicc and smpirun (Debian's libsimgrid-dev). Run it on an idle machine.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SAME_ALGORITHMS = ["--cfg=smpi/allreduce:rdb", "--cfg=smpi/barrier:ompi_bruck",
                   "--cfg=smpi/alltoall:pair"]
# One switch with full-duplex links of 1 Gb/s, like the gige preset.
SMPI_PLATFORM = """<?xml version='1.0'?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="star" prefix="node" suffix="" radical="0-{last}" speed="1Gf" bw="1Gbps" lat="10us"
           sharing_policy="SPLITDUPLEX"/>
</platform>
"""


@dataclass(frozen=True)
class Case:
    pattern: str
    ranks: int
    isolation: str = "auto"
    default_options: bool = False

    def label(self) -> str:
        remarks = [f"`--isolation {self.isolation}`"] * (self.isolation != "auto")
        remarks += ["both with default options"] * self.default_options
        return ", ".join([f"`{self.pattern}`", *remarks])


MAIN_CASES = [
    Case("pingpong 8 200000", 2, "fiber"),
    Case("ring 8 400", 1024),
    Case("ring 65536 100", 1024),
    Case("allreduce 8 40", 1024),
    Case("alltoall 1024 6", 256),
    Case("allreduce 8 5", 4096),
]
OTHER_CASES = [
    Case("allreduce 8 40", 1024, default_options=True),
    Case("ring 8 400", 256, "process"),
]


def wall_seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode != 0 or " simulated " not in done.stdout:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return seconds


def compare(case: Case, mpisim: str, folder: Path, repeats: int) -> float:
    """Prints the case's row, and gives SMPI's time over ours."""
    (folder / "star.xml").write_text(SMPI_PLATFORM.format(last=case.ranks - 1))
    (folder / "hosts").write_text("".join(f"node{node}\n" for node in range(case.ranks)))
    peer = ["smpirun", "-np", str(case.ranks), "-platform", "star.xml", "-hostfile", "hosts"]
    ours = [mpisim, "run", "-q", "-n", str(case.ranks), "-p", "gige", "--model", "flow",
            "--isolation", case.isolation]
    if not case.default_options:
        peer += [*SAME_ALGORITHMS, "--cfg=smpi/simulate-computation:no"]
        ours += ["--compute", "none"]
    pairs = [(wall_seconds([*peer, "./peer", *case.pattern.split()], folder),
              wall_seconds([*ours, "./ours", *case.pattern.split()], folder))
             for _ in range(repeats)]
    peer_seconds = statistics.median(pair[0] for pair in pairs)
    our_seconds = statistics.median(pair[1] for pair in pairs)
    print(f"| {case.label()} | {case.ranks:,} | {peer_seconds:.2f} | {our_seconds:.2f} "
          f"| {peer_seconds / our_seconds:.1f} |", flush=True)
    return peer_seconds / our_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mpisim", type=Path, default=HERE.parents[1] / "build/bin/mpisim")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; the median counts")
    options = parser.parse_args()
    mpisim = str(options.mpisim.resolve())

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for compiler, output in (([mpisim, "cc"], "ours"), (["smpicc"], "peer")):
            subprocess.run([*compiler, "-O2", str(HERE / "patterns.c"), "-o", output], cwd=folder,
                           check=True)
        print("| Workload | Ranks | SMPI (s) | mpisim (s) | Ratio |\n|---|--:|--:|--:|--:|")
        ratios = [compare(case, mpisim, folder, options.repeats) for case in MAIN_CASES]
        print(f"| Geometric mean of these six | | | | {statistics.geometric_mean(ratios):.1f} |")
        for case in OTHER_CASES:
            compare(case, mpisim, folder, options.repeats)


if __name__ == "__main__":
    main()
