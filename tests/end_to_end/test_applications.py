"""The quick ones among the prebuilt applications of experiments/applications/."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness import BUILD, MPISIM, SOURCE, mpisim

STUDY = SOURCE / "experiments/applications"
ENVIRONMENTS = Path(os.environ.get("MPISIM_ENVIRONMENTS", BUILD / "environments"))
PYTHON = ENVIRONMENTS / "mpi4py/bin/python"
STATUS_IF_MISSING = 77

needs_mpi4py = pytest.mark.skipif(
    not PYTHON.exists(), reason=f"no {PYTHON}, which `./dev test` installs if it finds micromamba")


def compare_with_mpich(name, command=MPISIM):
    done = subprocess.run([sys.executable, "-B", STUDY / "same_results.py", "--only", name,
                           "--mpisim", command, "--environments", ENVIRONMENTS],
                          capture_output=True, text=True, timeout=400)
    if done.returncode == STATUS_IF_MISSING:
        pytest.skip(done.stderr.strip())
    return done


@pytest.mark.parametrize("name", ["hdf5", "coarrays", pytest.param("mpi4py", marks=needs_mpi4py)])
def test_results_are_those_on_mpich(name):
    done = compare_with_mpich(name)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("| same") >= 3


def test_the_comparison_sees_a_wrong_digit(tmp_path):
    spoiler = tmp_path / "spoiler"
    spoiler.write_text(f'#!/bin/sh\n"{MPISIM}" "$@" | sed s/269.50961/269.50962/\n')
    spoiler.chmod(0o755)
    done = compare_with_mpich("coarrays", spoiler)
    assert done.returncode == 1 and "| 4e-08 |" in done.stdout


@needs_mpi4py
@pytest.mark.parametrize("way", [["-p", "infiniband"], ["--native"]])
def test_mpi4py_spawns_a_pool(way):
    done = mpisim("run", "-q", "-n", 1, *way, PYTHON, STUDY / "inputs/python_uses.py", "spawn")
    assert done.stdout == f"spawn {[number ** number for number in range(8)]}\n"
