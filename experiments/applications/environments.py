#!/usr/bin/env python3
"""Installs the MPICH builds of mpi4py and LAMMPS from conda-forge, with micromamba."""

import argparse
import json
import os
import shutil
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
DEFAULT_FOLDER = Path(os.environ.get("MPISIM_ENVIRONMENTS", SOURCE / "build/environments"))
PROGRAMS = {"mpi4py": "bin/python", "lammps": "bin/lmp"}
LAMMPS = "lammps=2024.02.07=cpu*mpich*"
# What that build loads. Its package asks for MPICH builds of plug-ins too, which a mirror of the
# channel may lack, and which nothing here uses.
LAMMPS_LIBRARIES = ["python=3.10", "mpich>=4.2.1,<5", "fftw", "hdf5=1.14.3", "kim-api", "libcblas",
                    "libcurl", "libgomp", "libjpeg-turbo", "liblapack", "libnetcdf=4.9.2",
                    "libpnetcdf=1.13.0", "libpng", "n2p2=2.2.0"]


class Missing(Exception):
    """Says what an application lacks on this machine."""


def micromamba(*arguments: object) -> str:
    if not shutil.which("micromamba"):
        raise Missing("micromamba is not installed")
    done = subprocess.run(["micromamba", *map(str, arguments), "--channel", "conda-forge"],
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode != 0:
        raise Missing(f"micromamba failed: {done.stderr}")
    return done.stdout


def program_of(name: str, folder: Path) -> Path:
    """Makes the environment, unless it is there."""
    prefix = folder.resolve() / name
    program = prefix / PROGRAMS[name]
    if program.exists():
        return program
    packages = LAMMPS_LIBRARIES if name == "lammps" else ["mpi4py", "mpich", "numpy"]
    micromamba("create", "--yes", "--prefix", prefix, *packages)
    if name == "lammps":
        builds = json.loads(micromamba("search", "--json", LAMMPS))["result"]["pkgs"]
        if not builds:
            raise Missing(f"conda-forge has no {LAMMPS}")
        micromamba("install", "--yes", "--prefix", prefix, builds[0]["url"])
    return program


def version_of(package: str, program: Path) -> str:
    records = (program.parents[1] / "conda-meta").glob(f"{package}-[0-9]*.json")
    return next(records).name.split("-")[-2]


def add_folder_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--environments", type=Path, default=DEFAULT_FOLDER, metavar="FOLDER",
                        help="default: $MPISIM_ENVIRONMENTS, else build/environments")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=PROGRAMS)
    add_folder_option(parser)
    options = parser.parse_args()
    try:
        program_of(options.name, options.environments)
    except Missing as cause:
        raise SystemExit(f"no {options.name}: {cause}")


if __name__ == "__main__":
    main()
