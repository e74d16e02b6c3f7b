"""A rank under gdb or gdbserver, and programs under valgrind and the sanitizers."""

import os
import pty
import re
import select
import socket
import subprocess
from pathlib import Path

import pytest

from harness import MPISIM, mpisim
from marked_lines import place


@pytest.fixture
def program(build):
    return build("mistakes.c", "-g", "-O0")


# All that passes between two readings of the clock if the work between them counts as nothing.
ONE_READING = 25e-9


def seconds_adding(output, rank):
    return float(re.search(rf"rank {rank} added for (\S+) s", output)[1])


def test_time_stands_still_under_gdb(program):
    commands = "break add_up\nrun\nprint rank\nshell sleep 0.5\nstepi 300\ndelete\ncontinue\n"
    done = mpisim("run", "-n", 3, "--debug", 2, program, "none", input=commands)
    assert "Breakpoint 2, add_up" in done.stderr and "$1 = 2" in done.stderr
    assert re.fullmatch(r"started\n(rank \d added for \S+ s\n){3}", done.stdout)
    assert seconds_adding(done.stdout, 2) == pytest.approx(ONE_READING, abs=2e-9)


def test_a_crash_stops_in_gdb_and_keeps_its_status(program):
    text = mpisim("run", "--debug", 1, program, "null_pointer", status=139,
                  input="continue\nprint nowhere\ncontinue\ncontinue\n").stderr
    assert "$1 = (int * volatile) 0x0" in text and "it used a null pointer" in text


def test_a_deadlock_stops_in_gdb(program):
    text = mpisim("run", "--debug", 0, program, "wrong_tag", status=3,
                  input="set width 0\ncontinue\nbacktrace\ncontinue\n").stderr
    assert re.search(rf"#\d+ .* wrong_tag \(\) at \S*{place('wrong_tag')}", text)
    assert "near miss" in text


def test_control_c_at_the_terminal_is_for_gdb(program):
    child, terminal = pty.fork()
    if child == 0:
        os.execve(MPISIM, [MPISIM, "run", "--debug", "0", program, "poll_for_ever"],
                  {**os.environ, "TERM": "dumb"})

    def expect(text):
        seen = b""
        while text not in seen:
            assert select.select([terminal], [], [], 60)[0], seen
            seen += os.read(terminal, 4096)

    try:
        expect(b"(gdb)")
        os.write(terminal, b"continue\n")
        expect(b"started")
        os.write(terminal, b"\x03")
        expect(b"received signal SIGINT")
        os.write(terminal, b"kill\nquit\n")
        expect(b"rank 0 was killed by signal 9")
    finally:
        os.close(terminal)
        os.waitpid(child, 0)


def test_gdbserver_listens_on_loopback_alone(program):
    with subprocess.Popen([MPISIM, "run", "--debug", "1", "--debug-port", "0", program, "none"],
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as job:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", job.stderr.readline())[1])
            sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
            assert [each[1] for each in sockets if each[1].endswith(f":{port:04X}")
                    and each[3] == "0A"] == [f"0100007F:{port:04X}"]
            commands = ["set sysroot /", f"target remote 127.0.0.1:{port}", "break add_up",
                        "continue", "print rank", "shell sleep 0.5", "next", "continue"]
            editor = subprocess.run(
                ["gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off", program,
                 *(f"-ex={command}" for command in commands)],
                stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
            assert "$1 = 1" in editor.stdout, editor.stderr
            output = job.communicate(timeout=120)[0]
            assert seconds_adding(output, 1) == pytest.approx(ONE_READING, abs=2e-9)
            assert job.returncode == 0
        finally:
            job.terminate()


@pytest.mark.parametrize("words, message", [
    ("--debug 2", "there is no rank 2"),
    ("--debug-port 2345", "Add --debug"),
    ("--debug 0 --debug-port 70000", "--debug-port"),
    ("--debug 0 --isolation fiber", "Leave out --isolation fiber"),
    ("--debug 0 --native", "leave out --native"),
])
def test_bad_usage(program, words, message):
    assert message in mpisim("run", *words.split(), program, "none", status=2).stderr


def test_a_port_that_is_taken(program):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = mpisim("run", "--debug", 0, "--debug-port", taken.getsockname()[1], program, "none",
                      status=2)
    assert "cannot listen on port" in done.stderr and done.stdout == ""


VALGRIND = ["valgrind", "-q", "--read-inline-info=no", "--leak-check=full", "--error-exitcode=9"]


def test_valgrind_is_silent_on_a_clean_program(program):
    assert mpisim("run", "-q", *VALGRIND, program, "none").stderr == ""


def test_valgrind_finds_a_bug(program):
    text = mpisim("run", "-q", *VALGRIND, program, "overflow_heap", status=9).stderr
    assert text.count("Invalid write") == 1 and f"overflow_heap ({place('heap')})" in text


@pytest.fixture
def sanitized(build):
    return build("mistakes.c", "-g", "-O0", "-fsanitize=address,undefined")


def test_sanitizers_are_silent_on_a_clean_program(sanitized):
    assert mpisim("run", "-q", sanitized, "none").stderr == ""


def test_address_sanitizer_finds_a_bug(sanitized):
    text = mpisim("run", sanitized, "overflow_heap", status=1).stderr
    assert "heap-buffer-overflow" in text and place("heap") in text
    assert "rank 1 was stopped by a sanitizer" in text


def test_undefined_behaviour_sanitizer_finds_a_bug(sanitized):
    text = mpisim("run", sanitized, "overflow_int").stderr
    assert re.search(rf"{place('int')}:\d+: runtime error: signed integer overflow", text)


def test_a_large_sanitized_job_takes_processes(sanitized):
    assert "because it loads libasan" in mpisim("run", "-n", 65, sanitized, "nothing").stderr
