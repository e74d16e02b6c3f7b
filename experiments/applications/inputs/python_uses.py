"""What Python programs do with mpi4py. Rank 0 prints a line for each use that is named."""

import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy
from mpi4py import MPI
from mpi4py.futures import MPICommExecutor, MPIPoolExecutor
from mpi4py.util import dtlib, pkl5

WORLD = MPI.COMM_WORLD
RANK, SIZE = WORLD.rank, WORLD.size
NEXT, PREVIOUS = (RANK + 1) % SIZE, (RANK - 1) % SIZE


def pickles() -> object:
    request = WORLD.isend({"from": RANK, "text": "é" * 100_000}, NEXT)
    letter = WORLD.mprobe(PREVIOUS).recv()
    request.wait()
    large = pkl5.Intracomm(WORLD).bcast(numpy.arange(50_000) if RANK == 0 else None)
    return (letter["from"], len(letter["text"]), int(large.sum()), WORLD.allreduce([RANK]),
            WORLD.alltoall([(RANK, peer) for peer in range(SIZE)]), WORLD.scan(RANK + 1))


def buffers() -> object:
    roots = numpy.sqrt(numpy.arange(1000.0) + RANK)
    WORLD.Iallreduce(MPI.IN_PLACE, roots).Wait()
    record = numpy.dtype([("rank", "i4"), ("place", "f8", 3)], align=True)
    datatype = dtlib.from_numpy_dtype(record).Commit()
    own, records = numpy.array([(RANK, [RANK, 0.5, -1])], record), numpy.zeros(SIZE, record)
    WORLD.Allgather([own, datatype], [records, datatype])
    datatype.Free()
    ring = WORLD.Create_cart([SIZE], periods=[True])
    neighbours = ring.neighbor_allgather(RANK)
    ring.Free()
    return f"{roots.sum():.6f}", records["place"].tolist(), neighbours


def windows() -> object:
    window = MPI.Win.Allocate(8, 8, comm=WORLD)
    counter = numpy.frombuffer(window.tomemory(), "i8")
    counter[0] = 0
    WORLD.Barrier()
    ticket = numpy.zeros(1, "i8")
    window.Lock(0)
    window.Fetch_and_op(numpy.ones(1, "i8"), ticket, 0)
    window.Unlock(0)
    tickets = sorted(WORLD.allgather(int(ticket[0])))
    window.Free()
    return tickets


def files() -> object:
    file = MPI.File.Open(WORLD, "numbers.bin", MPI.MODE_CREATE | MPI.MODE_WRONLY)
    file.Write_at_all(32 * RANK, numpy.arange(4.0) + 10 * RANK)
    file.Close()
    WORLD.Barrier()
    return numpy.fromfile("numbers.bin").tolist()


def threads() -> object:
    def exchange(tag: int) -> object:
        return WORLD.sendrecv((RANK, tag), NEXT, tag, source=PREVIOUS, recvtag=tag)

    # Neighbours start their threads in opposite orders, so all of them must run at once.
    tags = range(4) if RANK % 2 == 0 else reversed(range(4))
    with ThreadPoolExecutor(4) as pool:
        return MPI.Query_thread() == MPI.THREAD_MULTIPLE, list(pool.map(exchange, tags))


def children() -> object:
    return subprocess.check_output([sys.executable, "-c", "print(6 * 7)"], text=True).strip()


def futures() -> object:
    with MPICommExecutor(WORLD) as executor:
        return None if executor is None else list(executor.map(pow, range(8), range(8)))


def spawn() -> object:
    if RANK != 0:
        return None
    with MPIPoolExecutor(max_workers=2, main=False) as executor:
        return list(executor.map(pow, range(8), range(8)))


USES: list[Callable[[], object]] = [
    pickles, buffers, windows, files, threads, children, futures, spawn]

if __name__ == "__main__":
    for use in USES:
        if use.__name__ in sys.argv[1:]:
            result = use()
            if RANK == 0:
                print(use.__name__, result)
