"""The prebuilt applications: how each is started, and which of its output is its result."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from environments import Missing, program_of, version_of

INPUTS = Path(__file__).resolve().parent / "inputs"
# Libraries would otherwise start a thread for each of this machine's cores, in every rank.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
DEBIANS_MPIEXEC = "mpiexec.mpich"


@dataclass(frozen=True)
class Places:
    work: Path
    environments: Path


@dataclass(frozen=True)
class Application:
    title: str
    mpich: str  # The version of the MPICH that it comes with.
    mpiexec: object
    command: Sequence[object]
    result_lines: str  # A pattern.
    mpich_needs: dict[str, str] = field(default_factory=dict)  # Variables.
    shows_result: Sequence[str] = ()  # A command, if the result is in a file.
    depends_on_ranks: bool = False


def output_of(command: Sequence[object], folder: Path, **variables: str) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, env=os.environ | ONE_THREAD | variables, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stdout[-4000:]}{done.stderr}")
    return done.stdout


def debian_version(package: str) -> str:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Version}", package]
    if shutil.which(query[0]):
        answer = subprocess.run(query, capture_output=True, text=True).stdout
        if version := re.match(r"installed ([\d.]+)", answer):
            return version[1]
    raise Missing(f"Debian's {package} is not installed")


def built_against_mpich(compiler: Sequence[str], source: str, package: str, folder: Path) -> Path:
    """With the system's compiler and libraries alone."""
    flags = output_of(["pkg-config", "--cflags", "--libs", package], folder).split()
    program = folder / Path(source).stem
    output_of([*compiler, INPUTS / source, "-o", program, *flags], folder)
    return program


def hdf5(places: Places) -> Application:
    debian_version("hdf5-tools")
    return Application(
        f"Parallel HDF5 {debian_version('libhdf5-mpich-dev')}", debian_version("mpich"),
        DEBIANS_MPIEXEC, [built_against_mpich(["gcc"], "grid_file.c", "hdf5-mpich", places.work)],
        r"\(\d+,\d+\): (.*)", shows_result=["h5dump", "--format=%.17g", "grid.h5"])


def coarrays(places: Places) -> Application:
    title = f"OpenCoarrays {debian_version('libcoarrays-mpich-dev')}"
    program = built_against_mpich(["gfortran", "-fcoarray=lib"], "coarrays.f90", "caf-mpich",
                                  places.work)
    return Application(title, debian_version("mpich"), DEBIANS_MPIEXEC, [program],
                       r"^(?:heat|counters) (.*)", depends_on_ranks=True)


def nwchem(places: Places) -> Application:
    # With MPI_Win_allocate, which is its default, it goes wrong on two ranks of Debian's MPICH.
    return Application(f"NWChem {debian_version('nwchem-mpich')}", debian_version("mpich"),
                       DEBIANS_MPIEXEC, ["nwchem.mpich", INPUTS / "water.nw"],
                       r"Total (?:SCF|MP2) energy[ =]+(\S+)", {"ARMCI_USE_WIN_ALLOCATE": "0"})


def from_conda(title: str, package: str, places: Places, arguments: Sequence[object],
               result_lines: str, depends_on_ranks: bool = False) -> Application:
    program = program_of(package, places.environments)
    return Application(title.format(version_of(package, program)), version_of("mpich", program),
                       program.with_name("mpiexec"), [program, *arguments], result_lines,
                       depends_on_ranks=depends_on_ranks)


def python_uses(places: Places) -> Application:
    uses = ["pickles", "buffers", "windows", "files", "threads", "children", "futures"]
    return from_conda("mpi4py {}", "mpi4py", places, [INPUTS / "python_uses.py", *uses],
                      rf"^(?:{'|'.join(uses)}) (.*)", depends_on_ranks=True)


def waves(places: Places, side: int = 64, steps: int = 50) -> Application:
    return from_conda("mpi4py {}, spectral solver", "mpi4py", places,
                      [INPUTS / "waves.py", side, steps], r"^peak (.*)")


def lammps(places: Places, steps: int = 100, charged: bool = False) -> Application:
    return from_conda("LAMMPS {}, " + ("molten salt" if charged else "liquid"), "lammps", places,
                      ["-in", INPUTS / "liquid.lammps", "-log", "none", "-nocite",
                       "-var", "steps", steps, "-var", "charged", int(charged)],
                      r"^ +\d+((?: +[-\d.e]+){3}) *$")


APPLICATIONS: dict[str, Callable[[Places], Application]] = {
    "hdf5": hdf5,
    "coarrays": coarrays,
    "nwchem": nwchem,
    "mpi4py": python_uses,
    "waves": waves,
    "lammps": lammps,
    "lammps-salt": lambda places: lammps(places, charged=True),
}
