"""The nonlinear Schrödinger equation on a periodic square, by split steps and parallel FFTs.

usage: waves.py SIDE STEPS
"""

import sys
from typing import Any

import numpy
from mpi4py import MPI

WORLD = MPI.COMM_WORLD
TIME_STEP = 1e-3


def transposed(band: Any) -> Any:
    """Each rank holds a band of rows, before and after."""
    rows = len(band)
    blocks = numpy.ascontiguousarray(band.reshape(rows, WORLD.size, rows).transpose(1, 2, 0))
    arrived = numpy.empty_like(blocks)
    WORLD.Alltoall(blocks, arrived)
    return arrived.transpose(1, 0, 2).reshape(rows, -1)


def main(side: int, steps: int) -> None:
    own = slice(side * WORLD.rank // WORLD.size, side * (WORLD.rank + 1) // WORLD.size)
    places = numpy.linspace(-numpy.pi, numpy.pi, side, endpoint=False)
    numbers = numpy.fft.fftfreq(side, 1 / side)
    field = 3 * numpy.exp(-places[own, None] ** 2 - 2 * places ** 2) + 0j
    dispersion = numpy.exp(-0.5j * TIME_STEP * (numbers[own, None] ** 2 + numbers ** 2))
    for _ in range(steps):
        field = field * numpy.exp(1j * TIME_STEP * abs(field) ** 2)
        spectrum = numpy.fft.fft(transposed(numpy.fft.fft(field))) * dispersion
        field = numpy.fft.ifft(transposed(numpy.fft.ifft(spectrum)))
    peak = WORLD.allreduce(abs(field).max(), MPI.MAX)
    mass = WORLD.allreduce((abs(field) ** 2).sum()) / side ** 2
    if WORLD.rank == 0:
        print(f"peak {peak:.12f} mass {mass:.12f}")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
