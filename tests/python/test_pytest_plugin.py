import os
import subprocess
import sys

import pytest

# The oldest that Debian 12 ships, with a pluggy that has no new-style wrappers.
OLD_PYTEST = ["pytest==7.2.1", "pluggy==1.0.0"]


def run_pytest(*words):
    command = [sys.executable, "-m", "pytest", "-p", "everypath.pytest_plugin", "-v", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def old_pytest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old-pytest")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--target", folder, *OLD_PYTEST], check=True)
    return folder


@pytest.fixture(autouse=True, params=["newest", "oldest"])
def _version_of_pytest(request, monkeypatch, _use_the_binary_under_test):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    if request.param == "oldest":
        folder = request.getfixturevalue("old_pytest")
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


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


@pytest.mark.parametrize(
    "test",
    [
        "def test_it(): assert False",
        "import unittest\nclass Checks(unittest.TestCase):\n    def test_it(self): self.fail()",
    ],
)
def test_a_named_file_keeps_its_tests(cli, test):
    cli.write("checks.py", f"def same(n: int): return n\n{test}")
    output = run_pytest("--everypath", "checks.py").stdout
    assert "test_it FAILED" in output
    assert "1 failed, 1 passed in" in output


def test_a_pattern_for_test_files_may_name_a_folder(cli):
    cli.write("tests/deep/sums.py", "def test_it(given=open): assert not given")
    output = run_pytest("--everypath", "-o", "python_files=tests/*.py", ".").stdout
    assert "1 failed in" in output


def test_a_package_is_set_up_once_for_the_tests_below_it(cli):
    cli.write("package/__init__.py", "def setup_module(): print('set up!')")
    for name in ("a", "c"):
        cli.write(f"package/{name}/__init__.py", "")
        cli.write(f"package/{name}/part.py", "def f(): pass")
        cli.write(f"package/{name}/test_it.py", "def test_it(): pass")
    plain = run_pytest("-s", ".").stdout
    checked = run_pytest("--everypath", "-s", ".").stdout
    assert checked.count("set up!") == plain.count("set up!")
    assert "5 passed" in checked


@pytest.mark.parametrize("name", ["package", "package.part"])
def test_a_module_may_be_named_as_it_is_imported(cli, name, monkeypatch):
    cli.write("src/package/__init__.py", "")
    cli.write("src/package/part.py", "def f(n: int): return 1 // n")
    monkeypatch.setenv("PYTHONPATH", str(cli.folder / "src"), prepend=os.pathsep)
    assert "1 failed in" in run_pytest("--everypath", "--pyargs", name).stdout


@pytest.mark.parametrize("argument", [".", "package", "package/__init__.py"])
def test_the_functions_of_a_package_itself_are_checked(cli, argument):
    cli.write("package/__init__.py", "def f(n: int): return 1 // n")
    assert "1 failed in" in run_pytest("--everypath", argument).stdout
