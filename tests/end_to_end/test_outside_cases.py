"""Self-checking programs for the kinds of fault that users of MPI simulators report."""

import pytest

from harness import SHARED, mpisim

CASES = sorted(path for path in (SHARED / "cases").glob("*")
               if path.suffix in (".c", ".cpp", ".f90") and ".lib" not in path.suffixes)


@pytest.mark.skipif(not CASES, reason="the outside cases are absent")
@pytest.mark.parametrize("case", CASES, ids=[path.stem for path in CASES])
def test_case(build, tmp_path, case):
    ranks = case.read_text().splitlines()[0].split()[-1]
    libraries = [str(build(source, "-shared", "-fPIC"))
                 for source in case.parent.glob(f"{case.stem}.lib.c")]
    program = build(case, "-pthread", *libraries)
    assert mpisim("run", "-n", ranks, program, cwd=tmp_path).stdout == "ok\n"

    # Fibers must pass too, unless mpisim itself doubts them.
    on_fibers = mpisim("run", "-n", ranks, "--isolation", "fiber", program, cwd=tmp_path,
                       status=None)
    if "fibers may give this program wrong results" not in on_fibers.stderr:
        assert (on_fibers.returncode, on_fibers.stdout) == (0, "ok\n")
