import subprocess
import sys

import pytest


def run_pytest(*words):
    command = [sys.executable, "-m", "pytest", "-p", "everypath.pytest_plugin", "-v", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(autouse=True)
def _load_no_other_plugin(monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")


def test_each_function_is_an_item_beside_the_ordinary_tests(cli, shop):
    cli.write("test_shop.py", "def test_plain(): pass")
    done = run_pytest("--everypath", ".")
    for line in ("share FAILED", "larger PASSED", "load SKIPPED", "test_plain PASSED"):
        assert "shop.py::" + line in done.stdout
    assert "share(total=0, people=0)" in done.stdout
    assert "1 failed, 2 passed, 1 skipped" in done.stdout


def test_the_configuration_holds(cli, shop):
    cli.write("pyproject.toml", "[tool.everypath]\nstrict = true\nexclude = ['old.py']\n")
    cli.write("old.py", "def f(): assert False")
    assert "2 failed, 1 passed in" in run_pytest("--everypath", ".").stdout


def test_checked_code_is_not_imported(cli):
    cli.write("package/__init__.py", "open('imported', 'w')")
    cli.write("package/part.py", "def f(): pass\ndef g(): pass\nopen('imported', 'w')")
    assert "collected 1 item" in run_pytest("--everypath", "package/part.py::g").stdout
    assert not (cli.folder / "imported").exists()


def test_a_syntax_error_fails_the_collection(cli):
    cli.write("bad.py", "def f(:\n")
    done = run_pytest("--everypath", ".")
    assert done.returncode == pytest.ExitCode.INTERRUPTED
    assert "bad.py:1:" in done.stdout


def test_without_the_flag_it_does_nothing(shop):
    assert run_pytest(".").returncode == pytest.ExitCode.NO_TESTS_COLLECTED
