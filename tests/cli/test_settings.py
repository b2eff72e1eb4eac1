"""Globals that an import computes from the environment."""

import subprocess
import sys

import pytest

CONFIG = """\
import os
def flag(name):
    return os.environ.get(name, "").lower() in ("1", "yes")
WORKERS = int(os.getenv("WORKERS", "4"))
DOUBLE: int = WORKERS * 2
DEBUG = flag("DEBUG")
HOME = os.environ.get("HOME")
HOSTS = os.getenv("HOSTS", "a").split(",")
HOSTS.clear()
LATE = os.getenv("LATE")
os.environ["LATE"] = "1"
"""


def check(cli, body):
    cli.write("config.py", CONFIG)
    cli.write("app.py", f"import config\nfrom config import DEBUG, HOME\ndef f(): {body}\n")
    [result] = cli.json("check", "app.py::f")["results"]
    return result


@pytest.mark.parametrize(
    "body", ["return 1 // config.DOUBLE", "return 1 // (not DEBUG)", "return HOME.upper()"]
)
def test_a_setting_is_an_input(cli, tmp_path, body):
    [finding] = check(cli, body)["findings"]
    command = [sys.executable, "-c", finding["reproducer"]]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.stderr.splitlines()[-1].startswith(finding["exception"])


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("return len(HOME) if HOME else 0", "proved"),
        ("return config.HOSTS[0]", "bug"),
        ("return config.LATE.upper()", "bug"),
        ("return len(config.HOSTS)", "unknown"),
    ],
)
def test_a_setting_is_as_the_import_would_leave_it(cli, body, verdict):
    assert check(cli, body)["verdict"] == verdict


def test_a_bug_is_found_after_one_outcome_of_the_import(cli, tmp_path):
    source = "import os\nclass C:\n    size = 2 if os.getenv('PATH') else 0\ndef f(): 1 // C.size\n"
    cli.write("app.py", source)
    [finding] = cli.json("check", "app.py::f")["results"][0]["findings"]
    command = [sys.executable, "-c", finding["reproducer"]]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.stderr.splitlines()[-1].startswith("ZeroDivisionError")
