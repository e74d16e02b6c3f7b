"""TACO gives what a sequential program would, on any MPI, in the time that its tree implies."""

import json
import re
import subprocess

import pytest

from harness import PROGRAMS, SOURCE, mpisim
from needs import needs_mpich

TACO = SOURCE / "extensions" / "taco"
OBJECT_CHECKS = ["pointers", "arrays", "values", "futures", "errors"]
GROUP_CHECKS = ["list", "flat", "binary", "ternary", "binomial", "nodes", "own", "shapes",
                "collections", "passing", "errors"]
CHECKS = [*(("objects", check) for check in OBJECT_CHECKS),
          *(("groups", check) for check in GROUP_CHECKS)]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Built once for MPICH where there is one, since mpisim runs those too."""
    folder = tmp_path_factory.mktemp("taco")
    for name in ("objects", "groups"):
        arguments = [PROGRAMS / "taco" / f"{name}.cpp", "-o", folder / name,
                     "-Wall", "-Wextra", "-Werror"]
        if needs_mpich.args[0]:
            mpisim("cxx", *arguments)
        else:
            subprocess.run(["mpicxx.mpich", "-I", TACO / "include", *arguments], check=True)
    return folder


@pytest.fixture(scope="module")
def times(build):
    """times(ranks, tree, bytes, *options) gives each operation's microseconds."""
    def measure(ranks, tree, size, *options):
        program = build(SOURCE / "experiments" / "taco" / "operations.cpp", "-O0")
        output = mpisim("run", "-n", ranks, "--isolation", "fiber", "--compute", "none", *options,
                        program, tree, size).stdout
        return {name: float(time) for name, time in re.findall(r"(\S+) took (\S+) us", output)}

    return measure


@pytest.mark.parametrize("program, check", CHECKS)
def test_simulated(programs, program, check, isolation):
    done = mpisim("run", "-n", 4, "--isolation", isolation, programs / program, check)
    assert done.stdout == "passed\n"


@pytest.mark.parametrize("where", [("-n", 1), ("-n", 2, "--native")], ids=["alone", "native"])
@pytest.mark.parametrize("program, check", [("objects", "futures"), ("groups", "binomial")])
def test_on_one_node_and_in_real_time(programs, program, check, where):
    assert mpisim("run", *where, programs / program, check).stdout == "passed\n"


@needs_mpich
@pytest.mark.parametrize("program, check", CHECKS)
def test_on_mpich_where_each_rank_loads_the_code_elsewhere(programs, program, check):
    done = subprocess.run(["mpiexec.mpich", "-n", "2", programs / program, check],
                          capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout) == (0, "passed\n"), done.stderr


def test_it_makes_no_mistake_in_its_use_of_mpi(programs, tmp_path):
    mpisim("run", "-n", 3, "--check", "--buffering", "none", "--shuffle", "--json",
           tmp_path / "run.json", programs / "groups", "binomial")
    assert not json.loads((tmp_path / "run.json").read_text()).get("findings")


@pytest.mark.parametrize("ending", ["running", "spinning", "finalize"])
def test_a_call_that_outlives_main_is_finished(programs, ending):
    assert "bounced 20 times" in mpisim("run", "-n", 5, programs / "objects", ending).stdout


@pytest.mark.parametrize("program, words", [("objects", "nobody waited for its future: as asked"),
                                            ("groups", "could say so: member 4 fails")])
def test_a_failure_that_reaches_no_caller_ends_the_job(programs, program, words):
    assert words in mpisim("run", "-n", 3, programs / program, "ignored", status=1).stderr


def test_a_list_may_be_deeper_than_any_stack(programs):
    done = mpisim("run", "-n", 2, "--isolation", "fiber", programs / "groups", "deep")
    assert done.stdout == "passed\n"


def test_a_group_on_16384_ranks(programs):
    assert mpisim("run", "-n", 16384, programs / "groups", "large").stdout == "passed\n"


def test_what_cannot_travel_does_not_compile(tmp_path):
    source = tmp_path / "wrong.cpp"
    source.write_text("""
        #include <taco/taco.h>
        struct Text { std::string words; };
        struct Thing {
          void take(Text) {}
          void point(std::vector<int*>) {}
          std::string_view view() { return ""; }
          void change(int&) {}
          taco::GroupOf<int> group() { return {}; }
        };
        void use(taco::ObjectPtr<Thing> thing) {
          thing.call(taco::m2f(&Thing::take, Text()));
          thing.call(taco::m2f(&Thing::point, std::vector<int*>()));
          thing.call(taco::m2f(&Thing::view));
          taco::m2f(&Thing::change, 1);
          thing.call(taco::m2f(&Thing::group));
          taco::allocate<Thing>(0)("text");
        }""")
    errors = mpisim("cxx", "-fsyntax-only", source, status=1).stderr
    assert errors.count("assertion failed: TACO: this type cannot travel") == 1
    assert errors.count("assertion failed: TACO: a pointer or a view means nothing") == 2
    assert errors.count("assertion failed: TACO: the method would change a copy") == 1
    assert "assertion failed: TACO: a GroupOf stays on the node" in errors
    assert errors.count("assertion failed: TACO: no constructor takes these arguments") == 1


@pytest.mark.parametrize("arity, depth", [(1, 7), (2, 5), (4, 3), (12, 2)])
def test_covering_a_tree_takes_its_closed_form(times, arity, depth):
    overhead, latency = 5, 2 * 10
    members = sum(arity ** level for level in range(depth + 1))
    measured = times(members, arity, 8, "-p", "ideal", "--set", "network.link.latency=10us",
                     "--set", f"network.messages.send_overhead={overhead}us")
    assert measured["map"] == pytest.approx(depth * (arity * overhead + latency), rel=0.01)


@pytest.mark.parametrize("platform", ["gige", "infiniband", "myrinet"])
@pytest.mark.parametrize("size", [8, 1024])
def test_a_binomial_reduce_is_near_mpis_own(times, platform, size):
    measured = times(64, "binomial", size, "-p", platform)
    assert measured["reduce"] <= 1.3 * measured["MPI_Bcast+MPI_Reduce"]


def test_a_glider_crosses_the_torus(build):
    output = mpisim("run", "-n", 3, build(TACO / "examples" / "life.cpp", "-O0"), 5, 16).stdout
    assert output.split() == ".#... ##..# ..... ..... #.... 5 cells live".split()


def test_the_scan_gives_prefix_sums(build):
    output = mpisim("run", "-n", 3, build(TACO / "examples" / "scan.cpp", "-O0"), 20).stdout
    assert output.split() == [str(n * (n + 1) // 2) for n in range(1, 21)]
