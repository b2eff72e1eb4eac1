"""A worker that dies costs one function, and no worker outlives its supervisor."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds workers in /proc")

SOURCE = """
def before(n: int):
    return 1 // n

def endless(x: int, y: int, z: int):
    assert min(x, y, z) < 1 or x * x * x + y * y * y != z * z * z

def after(n: int):
    return n
"""


def status_of(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None


def wait_for(find):
    deadline = time.monotonic() + 100
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextlib.contextmanager
def stuck(cli, source, *command):
    """A run, and its worker in the middle of a query without end."""
    cli.write("slow.py", source)
    words = [*command, "slow.py", "--timeout=600", "--format=json"]

    def workers():
        for process in filter(str.isdigit, os.listdir("/proc")):
            status = status_of(process)
            # Nothing else in the file takes a second of processor time.
            if status and int(status[3]) == run.pid and int(status[11]) > os.sysconf("SC_CLK_TCK"):
                yield int(process)

    with subprocess.Popen(
        [cli.binary, *words], cwd=cli.folder, stdout=subprocess.PIPE, start_new_session=True
    ) as run:
        try:
            yield run, wait_for(lambda: next(workers(), None))
        finally:
            run.kill()


@pytest.fixture(params=[1, 2])
def busy(request, cli):
    with stuck(cli, SOURCE, "check", f"--jobs={request.param}") as found:
        yield found


def results_of(run):
    return json.loads(run.communicate(timeout=100)[0])["results"]


def test_a_killed_worker_costs_one_function(busy):
    run, worker = busy
    os.kill(worker, signal.SIGKILL)
    before, endless, after = results_of(run)
    assert [each["verdict"] for each in (before, endless, after)] == ["bug", "unknown", "proved"]
    assert "its worker was killed" in endless["explanation"]
    assert run.returncode == 1


def test_a_crash_is_an_internal_error_of_one_function(busy):
    run, worker = busy
    os.kill(worker, signal.SIGSEGV)
    before, endless, after = results_of(run)
    assert [each["verdict"] for each in (before, endless, after)] == ["bug", None, "proved"]
    assert (endless["internal_error"], run.returncode) == ("segmentation fault", 70)


def test_workers_end_with_their_supervisor(busy):
    run, worker = busy
    run.kill()
    wait_for(lambda: (status_of(worker) or "Z")[0] == "Z")


HARD_AT_LAST = """
def f(x: int, y: int, z: int):
    if x * 7 + 3 == y * 11 + 987_654_321:
        return "rare"
    for k in range(1, 30):  # Z3 gives up on each, and one alone takes less than a second
        if min(x, y, z) > 0 and x * x * x + y * y * y == k * k * k * z * z * z:
            return "never"
"""


@pytest.mark.parametrize("command", ["explore", "tests"])
def test_a_lost_worker_leaves_what_it_had_found(cli, command):
    with stuck(cli, HARD_AT_LAST, command, "--jobs=1") as (run, worker):
        os.kill(worker, signal.SIGKILL)
        output = run.communicate(timeout=100)[0].decode()
    assert "'rare'" in output
    assert "its worker was killed" in output
