#!/usr/bin/env python3
"""Runs the study of TACO's operations, and prints the best tree for each network as Markdown.

The sweep's page, with a chart for each operation, is left in build/taco/report.html.
"""

import argparse
import json
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
MPI_PEERS = {"map": "mpi_bcast", "step": None, "reduce": "mpi_bcast_and_reduce",
             "gather": "mpi_bcast_and_gather"}

Figures = dict[str, float]


def run_sweep(mpisim: Path) -> dict[tuple[str, int], dict[str, Figures]]:
    """By platform and ranks, and then by tree."""
    subprocess.run([mpisim, "cxx", "-O2", HERE / "operations.cpp", "-o", BUILD / "taco-operations"],
                   check=True)
    subprocess.run([mpisim, "sweep", "-q", HERE / "taco.yaml", "-o", BUILD / "taco"], check=True)
    results: dict[tuple[str, int], dict[str, Figures]] = {}
    for point in json.loads((BUILD / "taco" / "results.json").read_text())["points"]:
        settings = point["settings"]
        trees = results.setdefault((settings["platform"], settings["ranks"]), {})
        trees[str(settings["tree"])] = point["figures"]
    return results


def cell(trees: dict[str, Figures], operation: str) -> str:
    """The best arity and its time, the binomial tree's time, and MPI's."""
    arity = min((tree for tree in trees if tree != "binomial"),
                key=lambda tree: trees[tree][operation])
    seconds = [trees[arity][operation], trees["binomial"][operation]]
    if peer := MPI_PEERS[operation]:
        seconds.append(trees["binomial"][peer])
    return f"**{arity}**: " + " / ".join(f"{time * 1e6:,.1f}" for time in seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mpisim", type=Path, default=BUILD / "bin/mpisim")
    results = run_sweep(parser.parse_args().mpisim.resolve())
    print("| Network | Members | " + " | ".join(f"`{name}`" for name in MPI_PEERS) + " |")
    print("|---|--:|" + "---|" * len(MPI_PEERS))
    for (platform, ranks), trees in sorted(results.items()):
        cells = " | ".join(cell(trees, operation) for operation in MPI_PEERS)
        print(f"| `{platform}` | {ranks:,} | {cells} |")


if __name__ == "__main__":
    main()
