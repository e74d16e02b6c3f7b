"""Another library passes the suite, which shows that the tests ask what the standard asks."""

import os
import subprocess

import pytest

from suite import SELF_CHECKS

SMALL_COUNTS = "0,1,few"
# Left out only to keep the run short.
REDUNDANT_COUNTS = "1,under_8k,under_16k,over_16k,under_64k"

# Faults of Debian's MPICH 4.0.2 that fail a whole test.
FAULTY_TESTS = {
    "bad_collective_requests": "gives MPI_ERR_INTERN for cancelling one",
    "bad_communicators": "takes an intracommunicator where it needs an intercommunicator",
    "bad_copies": "frees MPI_INFO_ENV",
    "bad_datatypes": "takes a subarray that exceeds its array, and packs into too little room",
    "bad_epochs": "gets from a rank that is not locked",
    "bad_flavors": "checks neither flavors nor ranges",
    "bad_groups": "includes a rank twice",
    "bad_hints": "gives MPI_ERR_ARG for a null info",
    "bad_neighborhoods": "crashes",
    "bad_reductions": "crashes on a negative count",
    "bad_windows": "gives MPI_ERR_ARG for a wrong lock type",
    "detached_memory": "accesses memory that is not attached",
    "file_handlers": "does not call the handler that a file got from MPI_FILE_NULL",
    "full_disk": "gives MPI_ERR_IO",
    "keys_and_values": "raises an error when MPI_Info_get cuts a value short",
    "null_process_request": "gives a wrong status",
    "portable_files": "gives a long 8 bytes in external32",
    "tools_performance_variables": "crashes",
    "unsigned_extremes": "compares unsigned values as signed",
    "user_representation": "has no conversion functions",
}

# Tests that it fails in part, with the options that select the rest.
PARTLY_FAULTY_TESTS = {
    # Gives wrong data for types with gaps.
    "access_requests": "--type byte,int,double,contiguous",
    # Needs more than MPI_BSEND_OVERHEAD when a size is not a multiple of 8.
    "buffered_sends": "--type double",
    # Hangs on a send that waits for its receive.
    "cancel_send": f"--count {SMALL_COUNTS}",
    # Returns early for count 0, while a peer waits with one element of an empty type.
    "differing_type_maps": "--count 1,few",
    # Gives later errors the class that a callback once returned, so this runs alone.
    "failing_callback": "",
    # In the all-to-all calls, it mixes up the blocks of neighbours that are one rank. These
    # cases are those that gather.
    "periodic_grid_neighbors,graph_neighbors,distributed_graph_neighbors":
        "--type byte --count 0,1,under_16k,over_16k",
    # Crashes on long vectors if the root is not rank 0.
    "reduce_in_place": f"--count {SMALL_COUNTS}",
    # Steps by the true extent when the operation does not commute.
    "reduce_scatter_block": "--type byte,int,double,contiguous,vector",
    # Misplaces the elements of a type whose lower bound is not where its data begins, and
    # aborts on MPI_SHORT_INT.
    "explicit_offsets,individual_pointers,shared_pointer,nonblocking_collective_access":
        "--type byte,vector,indexed,struct --count 0,few,over_8k",
}

# It truncates long messages of these when a fragment ends inside a basic element.
MIXED_TYPES = "short_int,struct,nested"

EXCEPTIONS = ",".join([*FAULTY_TESTS, *PARTLY_FAULTY_TESTS])


@pytest.mark.parametrize("options", [
    f"--skip {EXCEPTIONS},{MIXED_TYPES},{REDUNDANT_COUNTS}",
    f"--skip {EXCEPTIONS} --type {MIXED_TYPES} --count few",
    *(f"--test {tests} {options}" for tests, options in PARTLY_FAULTY_TESTS.items()),
], ids=["most", "mixed_types", *PARTLY_FAULTY_TESTS])
def test_mpich_passes(options):
    command = ["mpiexec.mpich", "-n", "2", SELF_CHECKS / "conformance_on_mpich", "--pairwise"]
    one_host = {"UCX_TLS": "self,sm", "MPIEXEC_TIMEOUT": "120"}
    done = subprocess.run(command + options.split(), env=os.environ | one_host, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith(" passed, 0 failed\n")
