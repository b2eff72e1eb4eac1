"""The outside world is an input, each finding sets it up again, and the host is left alone."""

import json
import os
import subprocess
import sys
import textwrap

import pytest

# Stops a reproducer that starts a process, uses the network, or writes outside TMPDIR.
GUARD = """
import os, sys

def audit(event, details):
    writes = event == "open" and not isinstance(details[0], int) and details[2] & 3
    if writes or event in ("os.remove", "os.mkdir", "os.rename"):
        assert os.path.abspath(details[0]).startswith(os.environ["TMPDIR"]), details
    assert not event.startswith(("socket.connect", "socket.getaddr", "subprocess.", "os.system"))

sys.addaudithook(audit)
exec(sys.stdin.read(), {})
"""

BUGS = {
    "variable": ("os", "return int(os.environ.get('WORKERS', '4'))", "ValueError"),
    "unset variable": ("os", "return os.getenv('HOME').upper()", "AttributeError"),
    "argument": ("sys", "return len(sys.argv) > 1 and 1 // len(sys.argv[1])", "ZeroDivisionError"),
    "standard input": ("sys", "return [line.split()[1] for line in sys.stdin]", "IndexError"),
    "clock": ("time", "start = time.time(); 1 / (time.time() - start)", "ZeroDivisionError"),
    "date": ("datetime", "datetime.date.today().replace(day=30)", "ValueError"),
    "file": ("os", "with open('data/a.txt') as f: f.readline()[1]", "IndexError"),
    "file, beside an unknown module": ("lzma, os", "open('/data/a').read()[1]", "IndexError"),
    "binary file": ("os", "with open('a', 'rb') as f: assert f.read(2) != b'PK'", "AssertionError"),
    "absolute path": ("pathlib", "pathlib.Path('ELSEWHERE/a').read_text()[0]", "IndexError"),
    "write": ("os", "with open('ELSEWHERE/b', 'w') as f: f.write(1)", "TypeError"),
    "size": ("os", "assert os.path.getsize('a') != 77", "AssertionError"),
    "folder": ("os", "return os.listdir('d')[0][1]", "IndexError"),
    "permission": ("os", "try: open('a')\nexcept PermissionError: 1 // 0", "ZeroDivisionError"),
    "child": ("subprocess", "subprocess.check_output(['x'], text=True)[0]", "IndexError"),
    "status": ("subprocess", "assert subprocess.run(['x']).returncode != 7", "AssertionError"),
    "response": (
        "urllib.request",
        "urllib.request.urlopen('http://a.invalid').read()[0]",
        "IndexError",
    ),
}


def program(cli, module, body):
    body = textwrap.indent(body.replace("ELSEWHERE", str(cli.folder / "elsewhere")), "    ")
    cli.write("app.py", f"import {module}\n\n\ndef f():\n{body}\n")


def check(cli, target="app.py::f", **options):
    done = cli.run("check", target, "--timeout=20", "--jobs=1", "--format=json", **options)
    return json.loads(done.stdout)["results"][0], done.stdout + done.stderr


@pytest.mark.parametrize("case", BUGS)
def test_a_finding_is_reproduced(cli, case):
    module, body, exception = BUGS[case]
    program(cli, module, body)
    assert_reproduced(cli, exception)


@pytest.mark.parametrize(
    ("source", "usual"),
    [
        ("os.path.isdir(os.environ.get('FOLDER', '/etc'))", False),
        ("os.path.exists('/etc') or os.path.exists('/etc/passwd')", False),
        ("os.path.expanduser('~')", "/home/user"),
        ("os.getpid() + os.getuid() > 1000 and shutil.which('sh')", None),
        ("time.time() // 10**6", 1577),
        ("sys.argv", ["program"]),
        ("list(os.environ)", []),
        ("__import__('ssl').OPENSSL_VERSION_INFO[:3]", (3, 0, 0)),
    ],
)
def test_a_bug_is_found_after_one_outcome_of_an_import_but_nothing_is_proved(cli, source, usual):
    cli.write(
        "app.py",
        f"""
        import os, shutil, sys, time

        class Settings:
            value = [{source}]

        def f(): return 1 // (Settings.value != [{usual!r}])
        def g(): assert Settings.value == [{usual!r}]
        """,
    )
    assert_reproduced(cli, "ZeroDivisionError")
    assert check(cli, "app.py::g")[0]["verdict"] == "unknown"


def assert_reproduced(cli, exception):
    result, _ = check(cli)
    finding, *_ = [each for each in result["findings"] if each["exception"] == exception]
    scratch = cli.folder / "scratch"
    scratch.mkdir()
    done = subprocess.run(
        [sys.executable, "-B", "-c", GUARD],
        input=finding["reproducer"],
        env={"TMPDIR": str(scratch), "PYTHONPATH": str(cli.folder), "HOME": "set"},
        cwd=scratch,
        text=True,
        capture_output=True,
        check=False,
    )
    assert done.stderr.splitlines()[-1].startswith(exception), finding["reproducer"]
    assert "app.py" in done.stderr
    assert not (cli.folder / "elsewhere").exists()


@pytest.mark.parametrize(
    ("module", "body"),
    [
        ("os", "with open('a') as f: return sum(1 for _ in f)"),
        ("os", "os.environ['A'] = 'b'; assert os.environ['A'] == 'b'"),
        ("os", "if os.path.isfile('a'): assert not os.path.isdir('a')"),
        ("pathlib", "p = pathlib.Path('a'); p.write_text('b'); assert p.read_text() == 'b'"),
        ("argparse", "argparse.ArgumentParser().add_subparsers()"),
        ("time", "start = time.monotonic(); assert time.monotonic() >= start"),
        ("subprocess", "return subprocess.run(['x'], check=True, capture_output=True).stdout"),
    ],
)
def test_refusals_and_what_always_holds_are_no_finding(cli, module, body):
    program(cli, module, body)
    assert check(cli)[0]["verdict"] == "proved"


@pytest.mark.parametrize("command", ["run", "check"])
def test_nothing_real_is_changed(cli, command):
    kept = cli.write("kept.txt", "kept")
    body = f"""\
for name in "made.txt", "kept.txt":
    with open(name, "w") as file: file.write("a")
os.remove("kept.txt"); os.mkdir("made"); os.system(": > made.sh"); print("done")
os.remove({str(kept)!r})"""
    program(cli, "os", body)
    done = cli.run(command, "app.py::f", "--timeout=20")
    assert "done" in done.stdout or command == "check"
    assert sorted(path.name for path in cli.folder.iterdir()) == ["app.py", "kept.txt"]
    assert kept.read_text() == "kept"


SECRET = "s3cr3t"


@pytest.mark.parametrize("when", ["import", "call"])
@pytest.mark.parametrize(
    "source",
    [
        "os.environ['TOKEN']",
        "open('secret.txt').read()",
        "open(ROOT + '/secret.txt').read()",
        "open(ROOT + '/shop/.env').read()",
        "open(ROOT + '/shop/../secret.txt').read()",
        "open(ROOT + '/shop/link.txt').read()",
        "str(os.listdir(ROOT))",
    ],
)
def test_nothing_of_the_host_is_read(cli, when, source):
    for name in ("secret.txt", "shop/.env", SECRET):
        cli.write(name, SECRET)
    (cli.folder / "shop/link.txt").symlink_to(cli.folder / "secret.txt")
    early, late = (source, "VALUE") if when == "import" else ("None", source)
    text = f"import os\nROOT = {str(cli.folder)!r}\nVALUE = {early}\ndef f():\n    assert 0, {late}"
    cli.write("shop/__init__.py", text)
    for command in ("run", "check"):
        done = cli.run(command, "shop/__init__.py::f", env={**os.environ, "TOKEN": SECRET})
        assert done.returncode in (0, 1, 3)
        assert SECRET not in done.stdout + done.stderr


def test_an_import_reads_the_data_of_its_package(cli):
    cli.write("shop/data/rate.txt", "19")
    cli.write("shop-1.2.dist-info/METADATA", "Metadata-Version: 2.1\nName: shop\nVersion: 1.2\n")
    cli.write(
        "shop/__init__.py",
        """
        import pkgutil
        from importlib import metadata, resources

        RATE = resources.files("shop").joinpath("data/rate.txt").read_text()
        DATA = pkgutil.get_data("shop", "data/rate.txt")

        def f():
            return RATE, DATA, metadata.version("shop")
        """,
    )
    assert cli.json("run", "shop/__init__.py::f")["value"] == "('19', b'19', '1.2')"
