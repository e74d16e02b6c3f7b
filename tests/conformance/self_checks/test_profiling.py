"""A PMPI tool sees the program's calls and no others, and the suite calls every function."""

from collections import Counter

import pytest

from counting_tool import standard_functions
from suite import DYNAMIC_SUITE, SELF_CHECKS, run_suite

PRELOADED = {"LD_PRELOAD": SELF_CHECKS / "libcounting_tool.so"}
LINKED_IN = {"program": SELF_CHECKS / "conformance_counted"}


@pytest.fixture
def count_calls(tmp_path):
    def run_and_count(*options, **settings):
        report = tmp_path / "counts"
        report.write_text("")
        run_suite(*options, CALL_COUNTS=report, **settings)
        calls = Counter()
        for name, count in map(str.split, report.read_text().splitlines()):
            calls[name] += int(count)
        return calls

    return run_and_count


@pytest.mark.parametrize("isolation", ["process", "fiber"])
@pytest.mark.parametrize("tool", [PRELOADED, LINKED_IN], ids=["preloaded", "linked_in"])
def test_a_tool_sees_just_the_programs_calls(count_calls, tool, isolation):
    calls = count_calls(*"--test alltoall --communicator world --type int --count 1,few".split(),
                        ranks=3, isolation=isolation, **tool)
    assert (calls["MPI_Init"], calls["MPI_Alltoall"], calls["MPI_Finalize"]) == (3, 6, 3)
    assert not [name for name in calls if "send" in name.lower() or "recv" in name.lower()]


def test_the_suite_calls_every_function(count_calls):
    small = ["--pairwise", "--skip", "under_8k,over_8k,under_16k,over_16k,under_64k,over_64k"]
    calls = count_calls(*small, **LINKED_IN)
    calls += count_calls("--test", "abort", status=42, **LINKED_IN)
    calls += count_calls(*small, program=DYNAMIC_SUITE, **PRELOADED)
    assert [name for name in standard_functions() if not calls[name]] == []
