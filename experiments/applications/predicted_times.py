#!/usr/bin/env python3
"""Predicts applications' times on two nodes of the namespace cluster, and measures them there.

The table is that of docs/accuracy.md. It needs root, mpiexec.hydra and an idle machine. The exit
status is 1 if an error is beyond 10%, or an application spends under a quarter of its time in MPI.
"""

import json
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from catalogue import Application, Places, lammps, nwchem, output_of, waves
from environments import SOURCE, Missing
from tables import Table, study_options

LARGEST_ERROR = 0.1
LEAST_MPI_SHARE = 0.25
# By the link's rate, how many times longer a job is made so that it still takes a second or two.
RATES = {"100Mb/s": 1, "1Gb/s": 4}
# They span the jobs' messages. All that `calibrate --launcher` measures takes minutes at 100 Mb/s.
CALIBRATION_SIZES = {"pingpong": "8,128,512,1KiB,2KiB,4KiB,8KiB,16KiB,32KiB,64KiB",
                     "bandwidth": "8,16KiB", "bibandwidth": "8,16KiB"}
JOBS: dict[str, Callable[[Places, float], Application]] = {
    "lammps": lambda places, length: lammps(places, steps=round(200 * length)),
    "waves": lambda places, length: waves(places, side=128, steps=round(120 * length)),
    "nwchem": lambda places, _length: nwchem(places),
}


@dataclass(frozen=True)
class Run:
    seconds: float  # From the end of MPI_Init to the end of MPI_Finalize.
    mpi_share: float


@dataclass(frozen=True)
class Cluster:
    mpisim: Path
    rate: str
    folder: Path

    def natively(self, command: str) -> list[object]:
        return [sys.executable, SOURCE / "experiments/cluster/namespace_cluster.py", "--nodes", 2,
                "--rate", self.rate, "--", self.mpisim, command, "--launcher", "mpiexec.hydra"]

    def calibrate(self) -> Path:
        for name, sizes in CALIBRATION_SIZES.items():
            output_of([*self.natively("bench"), name, "--sizes", sizes, "--json", f"{name}.json"],
                      self.folder)
        platform = self.folder / "cluster.yaml"
        output_of([self.mpisim, "calibrate", *(f"{name}.json" for name in CALIBRATION_SIZES),
                   "--set", f"network.link.bandwidth={self.rate}", "-o", platform], self.folder)
        return platform

    def run(self, launcher: Sequence[object], application: Application) -> Run:
        with tempfile.TemporaryDirectory() as folder:
            output_of([*launcher, "-q", "-n", 2, "--json", "run.json", *application.command],
                      Path(folder))
            result = json.loads(Path(folder, "run.json").read_text())
        if result["nodes"] != 2:
            raise SystemExit(f"{application.title} did not run on two nodes")
        in_mpi = result["seconds_in_mpi"]
        return Run(result["simulated_seconds"], in_mpi / (in_mpi + result["seconds_computing"]))


def median_of(runs: Sequence[Run]) -> Run:
    return Run(statistics.median(run.seconds for run in runs),
               statistics.median(run.mpi_share for run in runs))


def compare(cluster: Cluster, platform: Path, application: Application, repeats: int,
            table: Table) -> bool:
    simulated = [cluster.mpisim, "run", "-p", platform]
    cluster.run(simulated, application)  # Brings its files into memory.
    # In turn, so that a change in the host's speed meets both.
    native_runs, simulated_runs = zip(*(
        (cluster.run(cluster.natively("run"), application), cluster.run(simulated, application))
        for _ in range(repeats)))
    measured, predicted = median_of(native_runs), median_of(simulated_runs)
    error = predicted.seconds / measured.seconds - 1
    times = [run.seconds for run in native_runs]
    table.add(application.title, cluster.rate,
              f"{measured.seconds:.2f} ({min(times):.2f} to {max(times):.2f})",
              f"{predicted.seconds:.2f}", f"{measured.mpi_share:.0%} ({predicted.mpi_share:.0%})",
              f"{error:+.1%}")
    return abs(error) <= LARGEST_ERROR and measured.mpi_share >= LEAST_MPI_SHARE


def main() -> int:
    parser = study_options(__doc__, list(JOBS))
    parser.add_argument("--rate", action="append", choices=RATES, help="by default both")
    parser.add_argument("--repeats", type=int, default=5, help="runs of each kind (default: 5)")
    parser.add_argument("--length", type=float, default=1, help="a factor on the steps of a job")
    options = parser.parse_args()
    table = Table("Application", "Link", "Native, s (range)", "Simulated, s",
                  "In MPI (simulated)", "Error")
    all_are_within = True
    for rate in options.rate or RATES:
        with tempfile.TemporaryDirectory() as folder:
            cluster = Cluster(options.mpisim, rate, Path(folder))
            places = Places(cluster.folder, options.environments)
            applications = [JOBS[name](places, options.length * RATES[rate])
                            for name in options.only or JOBS]
            platform = cluster.calibrate()
            for application in applications:
                all_are_within &= compare(cluster, platform, application, options.repeats, table)
    if options.write:
        table.write_into("accuracy.md", "applications")
    return 0 if all_are_within else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Missing as cause:
        sys.exit(str(cause))
