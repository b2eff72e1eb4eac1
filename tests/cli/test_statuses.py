"""Exit statuses, and what happens when the surroundings fail."""

import json
import os
import pty
import resource
import select
import signal
import subprocess

import pytest

SHOP = """
    def safe(n: int) -> int:
        return n + 1

    def divide(n: int) -> int:
        return 10 // n

    def load(n: int) -> int:
        return __import__("os").fork()

    def successor(n: int) -> int:
        return 1 + n
"""
ENDLESS = """
    def cubes(x: int, y: int, z: int) -> None:
        while True:
            assert x * x * x + y * y * y + z * z * z != 114
            x += y * z
"""


@pytest.fixture(autouse=True)
def _shop(cli):
    cli.write("shop.py", SHOP)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("--help", 0),
        ("--version", 0),
        ("diff --help", 0),
        ("check shop.py::safe --strict", 0),
        ("check shop.py::load", 0),
        ("explore shop.py::divide", 0),
        ("run shop.py::divide --arg n=1", 0),
        ("diff shop.py::safe shop.py::successor", 0),
        ("selfcheck shop.py::divide --strict", 0),
        ("selfcheck shop.py::load", 0),
        ("transform shop.py --method-frames", 0),
        ("check shop.py", 1),
        ("check shop.py --strict", 1),
        ("check shop.py::divide -q -j1", 1),
        ("run shop.py::divide --arg n=0", 1),
        ("diff shop.py::safe shop.py::divide", 1),
        ("", 2),
        ("check", 1),
        ("tests", 2),
        ("check missing.py", 2),
        ("check shop.py::missing", 2),
        ("check shop.py --format svg", 2),
        ("check shop.py -o tree.svg", 2),
        ("explore .", 2),
        ("run shop.py::divide", 2),
        ("transform shop.py::safe --loop-scopes", 2),
        ("check shop.py::load --strict", 3),
        ("run shop.py::load --arg n=0", 3),
        ("selfcheck shop.py::load --strict", 3),
    ],
)
def test_status(cli, words, status):
    done = cli.run(*words.split())
    assert done.returncode == status
    assert done.stderr if status == 2 else done.stdout


def test_selfcheck_says_so_if_it_had_no_sample(cli):
    lines = cli.run("selfcheck", "shop.py::load").stdout.splitlines()
    assert [line.split()[1] for line in lines[1:]] == ["untested", "untested"]


@pytest.mark.parametrize(("flag", "value"), [("--arg", "n=1"), ("--nonlinear", "concretize")])
def test_a_flag_without_effect_is_pointed_out(cli, flag, value):
    words = ("explore", "shop.py::divide", flag, value)
    assert f"{flag} has no effect" in cli.run(*words).stderr
    assert cli.run(*words, "--mode=concolic").stderr == ""


def test_a_broken_file_wins_but_the_others_are_checked(cli):
    cli.write("broken.py", "def f(:\n")
    done = cli.run("check", ".", "--format=json")
    report = json.loads(done.stdout)
    assert done.returncode == 2
    assert done.stderr.startswith("broken.py:1:7: ")
    assert "def f(:" in done.stderr
    assert [(e["file"], e["line"]) for e in report["errors"]] == [("broken.py", 1)]
    assert len(report["results"]) == 4


def test_a_closed_pipe_is_quiet(cli):
    reader, writer = os.pipe()
    os.close(reader)
    done = cli.run("check", "shop.py", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error(cli):
    with open("/dev/full", "w") as full:
        done = cli.run("check", "shop.py", stdout=full)
    assert done.returncode == 2
    assert "No space left" in done.stderr


def test_a_failed_write_leaves_the_old_file(cli):
    old = cli.write("report.json", "old")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = cli.run("check", "shop.py", "-o", "report.json", preexec_fn=limit_file_size)
    assert done.returncode == 2
    assert old.read_text() == "old"
    assert sorted(os.listdir(cli.folder)) == ["report.json", "shop.py"]


@pytest.mark.parametrize("output", ["shop.py", "./link.py", "helper.py"])
def test_the_output_never_replaces_an_analysed_file(cli, output):
    cli.write("shop.py", "from helper import g\ndef f(n: int):\n    return g(n)\n")
    cli.write("helper.py", "def g(n):\n    return n\n")
    (cli.folder / "link.py").symlink_to("shop.py")
    before = (cli.folder / output).read_text()
    done = cli.run("tests", "shop.py", "-o", output)
    assert done.returncode == 2
    assert "being analysed" in done.stderr
    assert (cli.folder / output).read_text() == before


class Terminal:
    """A running command whose standard error, and by default its output, is a terminal."""

    def __init__(self, cli, *words, stdout=None, **variables):
        self.screen, device = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        self.process = subprocess.Popen(
            [cli.binary, *words],
            cwd=cli.folder,
            stdout=stdout or device,
            stderr=device,
            env=environment,
        )
        os.close(device)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        os.close(self.screen)

    def read_until(self, text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.screen], [], [], 60)[0], f"no {text!r} in {seen!r}"
            seen += os.read(self.screen, 4096)
        return seen.decode(errors="replace")


@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_color_on_a_terminal(cli, no_color, colored):
    with Terminal(cli, "check", "shop.py::safe", NO_COLOR=no_color) as terminal:
        assert ("\x1b[1;32m" in terminal.read_until("1 function")) == colored


def test_ctrl_c_prints_the_results_so_far(cli):
    cli.write("endless.py", ENDLESS)
    targets = ["shop.py::divide", "endless.py", "shop.py::safe"]
    flags = ["--jobs=1", "--timeout=600", "--format=json"]
    with Terminal(cli, "check", *targets, *flags, stdout=subprocess.PIPE) as terminal:
        terminal.read_until("1/3 endless.py::cubes")
        terminal.process.send_signal(signal.SIGINT)
        report = json.loads(terminal.process.communicate(timeout=60)[0])
    assert terminal.process.returncode == 130
    assert [result["verdict"] for result in report["results"]] == ["bug", "unknown"]
    assert report["not_started"] == 1


def test_watch_checks_again_after_an_edit(cli):
    with Terminal(cli, "check", "shop.py::divide", "--watch") as terminal:
        assert "1 bug" in terminal.read_until("watching")
        cli.write("shop.py", SHOP.replace("10 // n", "n // 10"))
        terminal.read_until("1 proved")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(timeout=60) == 130


def test_ctrl_c_replaces_no_tests(cli):
    cli.write("endless.py", "".join(ENDLESS.replace("cubes", f"cubes{k}") for k in range(500)))
    old = cli.write("test_all.py", "complete\n")
    words = ["tests", "endless.py", "-o", old.name, "--jobs=1", "--timeout=600"]
    with Terminal(cli, *words) as terminal:
        terminal.read_until("endless.py::cubes")
        terminal.process.send_signal(signal.SIGINT)
        terminal.read_until("left as it was")
        assert terminal.process.wait(timeout=60) == 130
    assert old.read_text() == "complete\n"


def test_the_output_never_replaces_a_read_only_file(cli):
    old = cli.write("report.json", "kept\n")
    old.chmod(0o444)
    done = cli.run("check", "shop.py", "-o", old.name)
    assert (done.returncode, old.read_text()) == (2, "kept\n")
    assert "read-only" in done.stderr
