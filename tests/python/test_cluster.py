import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import everypath
import pytest
from distributed import Client, LocalCluster
from everypath import _cluster
from everypath._parcel import Parcel, configuration_for

UNPICKLE = "import pickle, sys; pickle.load(sys.stdin.buffer)"


@pytest.fixture
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",  # the scheduler serves HTTP even without a dashboard
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        Client(cluster) as connected,
    ):
        yield connected


@pytest.fixture
def project(cli):
    cli.write("app/pyproject.toml", "[tool.everypath]\nleading-asserts = 'assume'\ntimeout = 60\n")
    cli.write("app/src/store/__init__.py", "")
    cli.write("app/src/store/rates.py", "def rate(n: int): return 100 // (n - 3)")
    cli.write("app/src/store/tax.py", "from .rates import rate\ndef tax(n: int): return rate(n)")
    cli.write("app/tools/broken.py", "def f(:\n")
    functions = (f"def f{k}(n: int):\n  assert n != 3\n  return tax(n + {k})\n" for k in range(12))
    cli.write("app/tools/many.py", "from store.tax import tax\n" + "".join(functions))
    return "app/tools"


def without_stats(report):
    for result in report.results:
        del result.stats
    return report


def test_a_cluster_gives_the_local_result_without_a_shared_disk(client, project, monkeypatch):
    targets = (project, "def f(n: int): return 1 // n")
    local = without_stats(everypath.check(*targets))
    assert [result.verdict for result in local.results[:2]] == ["proved", "bug"]
    submit = _cluster._submit

    def submit_with_the_sources_gone(*arguments):
        shutil.rmtree("app", ignore_errors=True)
        return submit(*arguments)

    monkeypatch.setattr(_cluster, "_submit", submit_with_the_sources_gone)
    assert without_stats(everypath.check(*targets, client=client)) == local


def test_the_work_of_a_killed_worker_is_done_again(cli, client, project):
    local = without_stats(everypath.check(project))
    # The first task to start names its worker, and holds still until that has been killed.
    gate = cli.write(
        "gate",
        f"""
        #!/bin/sh
        mkdir '{cli.folder}/first' 2>/dev/null || exec '{cli.binary}' "$@"
        touch '{cli.folder}/first/'$PPID
        while kill -0 $PPID 2>/dev/null; do sleep 0.1; done
        """,
    )
    gate.chmod(0o755)
    client.run(lambda: os.environ.update(EVERYPATH=str(gate)))
    workers = client.run(os.getpid).values()
    with ThreadPoolExecutor() as threads:
        remote = threads.submit(everypath.check, project, client=client)
        while not (held := list(cli.folder.glob("first/*"))):
            assert not remote.done(), remote.result()
            time.sleep(0.05)
        assert int(held[0].name) in workers
        os.kill(int(held[0].name), signal.SIGKILL)
        assert without_stats(remote.result()) == local


def test_a_cluster_without_workers_yet_gets_tasks_of_bounded_size():
    eager = mock.Mock(nthreads=dict)
    eager.submit = lambda function, argument, **_options: function(argument)
    parts = _cluster._submit(eager, SimpleNamespace(check=pickle.loads), range(10_000))
    assert max(map(len, parts)) <= 200
    assert [number for part in parts for number in part] == list(range(10_000))


def test_the_scheduler_needs_no_everypath(project):
    def submit(function, argument, **_options):
        task = pickle.dumps((function, argument))
        subprocess.run([sys.executable, "-I", "-S", "-c", UNPICKLE], input=task, check=True)

    recorder = mock.Mock(asynchronous=False, nthreads=dict, gather=lambda _tasks: [])
    recorder.submit.side_effect = submit
    with pytest.raises(everypath.Error, match=r"broken\.py"):  # nothing else has a result
        everypath.check(project, client=recorder)
    assert recorder.submit.call_count > 1


def test_an_asynchronous_client_is_refused(project):
    with pytest.raises(everypath.Error, match="asynchronous"):
        everypath.check(project, client=mock.Mock(asynchronous=True))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.minipy", "from rates import (  # all\n    RATE,\n)\nhavoc n: int\n"),
        ("a.py", "def f[T](n: T):\n    if n: import os, \\\n rates; return 1\n"),
    ],
)
def test_imports_are_sent_from_a_file_that_this_python_cannot_parse(cli, name, text):
    rates = cli.write("rates.py", "RATE = 2\n")
    root = cli.folder / "worker"
    Parcel([cli.write(name, text)]).unpack(str(root))
    assert (root / rates.relative_to("/")).read_text() == "RATE = 2\n"


def test_a_configuration_may_begin_with_a_byte_order_mark(cli):
    content = "\ufeff[tool.everypath]\ntimeout = 5\n".encode()
    (cli.folder / "pyproject.toml").write_bytes(content)
    assert configuration_for(cli.folder) == content
