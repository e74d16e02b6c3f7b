"""`mpisim run`: its options, its summary and its JSON."""

import json
import os
import pty
import re
import select
import signal
import subprocess

import pytest

from cli_checks import assert_one_message, environment, of_each_rank
from harness import MPISIM, SOURCE, mpisim


@pytest.fixture
def program(build):
    return build("describe_rank.c")


def test_help_and_version():
    assert re.fullmatch(r"mpisim \d+\.\d+\.\d+\n", mpisim("--version").stdout)
    assert "Examples:" in mpisim("--help").stdout
    assert "--ppn K" in mpisim("run", "--help").stdout
    assert "Commands:" in mpisim(status=2).stderr
    assert_one_message(mpisim("rnu", status=2), "no such command", "run")


@pytest.mark.parametrize("options, nodes", [
    ([], [0, 1]),
    (["-n", 3], [0, 1, 2]),
    (["-np", 3, "--ppn", 2], [0, 0, 1]),
    (["-n4", "--ppn=2", "--"], [0, 0, 1, 1]),
    (["-n", 4, "--set", "nodes.count=2", "--set", "nodes.cores=2"], [0, 0, 1, 1]),
    (["--model", "flow", "--collectives", "mpich", "--seed", 7], [0, 1]),
])
def test_ranks_and_placement(program, options, nodes):
    done = mpisim("run", *options, program)
    assert of_each_rank(done, "host") == [f"node{node}" for node in nodes]


def test_arguments_arrive_intact(program, isolation):
    arguments = ["", "two words", "-n", "5", "--help", "--", "--native", "a:b", "[x,y]", "$HOME"]
    done = mpisim("run", "--isolation", isolation, program, *arguments)
    assert of_each_rank(done, "arguments") == [arguments] * 2


def test_a_colon_starts_another_program(program):
    done = mpisim("run", "-n", 1, program, "a", ":", "-np", 2, program, "-q", ":", program)
    assert of_each_rank(done, "program") == [0, 1, 1, 2, 2]
    assert of_each_rank(done, "arguments") == [["a"], ["-q"], ["-q"], [], []]


@pytest.mark.parametrize("words, message", [
    ("", "no program to run"),
    ("-n", "-n: its value is missing"),
    ("-n 0 P", "-n: cannot take '0'"),
    ("-n -3 P", "-n: cannot take '-3'"),
    ("-n 2.5 P", "-n: cannot take '2.5'"),
    ("-n 99999999999999999999 P", "whole number"),
    ("-n 2 -n 3 P", "more than once"),
    ("-p gige -p myrinet P", "one platform"),
    ("-ppn 2 P", "-ppn: no such option"),
    ("--platfrom gige P", "--platform"),
    ("--compute fast P", "Use measured or none"),
    ("--seed x P", "--seed"),
    ("--json= P", "its value is missing"),
    ("P :", "no program to run"),
    ("P : -p gige P", "only -n can follow ':'"),
    ("-n 16000000 P : -n 16000000 P", "32000000 ranks"),
])
def test_bad_usage(program, words, message):
    arguments = [program if word == "P" else word for word in words.split()]
    assert_one_message(mpisim("run", *arguments, status=2), message)


def test_summary_names_the_platform(program):
    assert "simulated on gige" in mpisim("run", program).stderr
    chosen = environment(MPISIM_PLATFORM="myrinet")
    assert "simulated on myrinet" in mpisim("run", program, env=chosen).stderr
    assert "simulated on ideal" in mpisim("run", "-p", "ideal", program, env=chosen).stderr
    assert "3 ranks on 2 nodes" in mpisim("run", "-n", 3, "--ppn", 2, program).stderr
    assert mpisim("run", "-q", program).stderr == ""


def test_heat_settles_at_a_quarter_of_the_hot_edge(build, isolation, tmp_path):
    heat = build(SOURCE / "examples" / "heat.c", "-lm")
    result = tmp_path / "result.json"
    done = mpisim("run", "-n", 4, "--ppn", 2, "--compute", "none", "--isolation", isolation,
                  "--json", result, heat, 10, 10000)
    steps, mean, milliseconds = map(float, re.search(
        r"after (\d+) steps: mean temperature (\S+)\n4 ranks took (\S+) ms", done.stdout).groups())
    assert mean == pytest.approx(25, abs=1e-4)

    # A step has 6 halo rows of 12 doubles, and an allreduce 8 messages of one.
    assert json.loads(result.read_text()).items() >= {
        "version": 1, "ranks": 4, "nodes": 2, "model": "flow", "isolation": isolation,
        "messages": steps * 14 + 8, "bytes": steps * (6 * 96 + 64) + 64}.items()
    simulated = json.loads(result.read_text())["simulated_seconds"]
    assert simulated == pytest.approx(milliseconds / 1e3, rel=0.01)


@pytest.mark.parametrize("path", ["missing/result.json", ".", "", "/proc/result.json"])
def test_an_unwritable_json_path_is_refused_before_the_run(program, tmp_path, path):
    done = mpisim("run", "--json", path, program, status=2, cwd=tmp_path)
    assert_one_message(done, "cannot write this file")


def test_json_replaces_the_target_of_a_link_and_keeps_its_mode(program, tmp_path):
    target = tmp_path / "target.json"
    target.write_text("earlier")
    target.chmod(0o600)
    (tmp_path / "link.json").symlink_to(target)
    mpisim("run", "--json", tmp_path / "link.json", program, status=7, env=environment(STATUS=7))
    assert json.loads(target.read_text())["exit_status"] == 7
    assert target.stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["link.json", "target.json"]


def test_a_terminal_shows_progress_and_an_interrupt_keeps_the_earlier_json(program, tmp_path):
    result = tmp_path / "result.json"
    result.write_text("earlier")
    screen, terminal = pty.openpty()
    variables = environment(FOREVER=1, TERM="xterm")
    with subprocess.Popen([MPISIM, "run", "--json", result, program], stderr=terminal,
                          stdin=subprocess.DEVNULL, env=variables) as job:
        shown = os.read(screen, 1000) if select.select([screen], [], [], 60)[0] else b""
        job.send_signal(signal.SIGINT)
    os.close(screen)
    os.close(terminal)
    assert re.search(rb"simulated, [\d,]+ messages", shown)
    assert job.returncode == 128 + signal.SIGINT
    assert result.read_text() == "earlier"
    assert os.listdir(tmp_path) == ["result.json"]
