"""Where spawned ranks run, how connections end, and what goes wrong."""

from collections import Counter

import pytest

from harness import mpisim


@pytest.fixture
def run(build):
    def finished(*arguments, ranks=1, nodes=4, cores=2, status=0):
        return mpisim("run", "-q", "-n", ranks, "--set", f"nodes.count={nodes}", "--set",
                      f"nodes.cores={cores}", "--compute", "none", build("spawning.c"), *arguments,
                      status=status)

    return finished


def hosts_of(role, done):
    return [line.split()[1] for line in done.stdout.splitlines() if line.startswith(role)]


def test_children_go_to_the_emptiest_nodes(run):
    done = run("hosts", 2, ranks=2)
    assert len(set(hosts_of("parent", done) + hosts_of("child", done))) == 4
    done = run("hosts", 6, ranks=2)
    assert list(Counter(hosts_of("parent", done) + hosts_of("child", done)).values()) == [2] * 4


def test_the_host_key_chooses_the_node(run):
    host = max(hosts_of("child", run("hosts", 3)))
    assert hosts_of("child", run("hosts", 2, "host", host)) == [host, host]


@pytest.mark.parametrize("arguments, reason", [
    ([7], "no core is free"),
    ([1, "host", "elsewhere"], "no host 'elsewhere'"),
    ([1, "wdir", "no-such-folder"], "no such working directory"),
    ([1, "command", "no-such-program"], "program not found")])
def test_all_parents_hear_why_a_spawn_failed(run, arguments, reason):
    lines = run("hosts", *arguments, ranks=2).stdout.splitlines()
    assert len(lines) == 2
    assert all(reason in line and "MPI_ERR_SPAWN" in line for line in lines)


def test_relative_names_start_from_the_directory_of_the_root(run, build, tmp_path):
    (tmp_path / "my work").mkdir()
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools" / "child").symlink_to(build("spawning.c"))

    def directory(*hints):
        return run("directory", 1, "chdir", tmp_path, *hints).stdout.strip()

    assert directory("command", "tools/child") == str(tmp_path)
    assert directory("command", "tools/child", "wdir", "my work") == str(tmp_path / "my work")
    assert directory("command", "child", "path", "nowhere:tools") == str(tmp_path)


def test_connected_worlds_finalize_together(run):
    assert run("late_cancel", 2).stdout == "cancelled 1\n"


def test_children_that_have_left_free_their_cores(run):
    assert run("generations", 1, nodes=1).stdout.split() == ["left"] * 3


@pytest.mark.parametrize("timeout, reason, seconds", [
    (20, "before the timeout (MPI_ERR_PORT)", "20"), ("soon", "whole number of seconds", "0")])
def test_a_client_gives_up_after_its_timeout(run, timeout, reason, seconds):
    error, *rest = run("timeout", timeout, ranks=2).stdout.splitlines()
    assert reason in error
    assert rest == [seconds, "connected"]


def test_clients_queue_until_the_port_closes(run):
    *taken, refusal = run("queue", ranks=5).stdout.splitlines()
    assert taken == ["4", "3", "2"]
    assert "MPI_ERR_PORT" in refusal


def test_a_child_without_mpi_is_named(run):
    report = run("hosts", 1, "command", "true", status=3).stderr
    assert "MPI_Comm_spawn for true to call MPI_Init" in report


def test_joining_needs_a_socket(run):
    assert "MPI_Comm_join: fd is -1" in run("bad_socket").stdout


def test_the_names_of_nodes_lead_to_this_machine(run):
    assert run("addresses", ranks=2).stdout.split() == ["127.0.0.1"] * 4


def test_a_growing_platform_has_spare_nodes(build):
    done = mpisim("run", "-q", "-n", 1, build("spawning.c"), "hosts", 2, "host", "NODE3")
    assert hosts_of("child", done) == ["node3", "node3"]
