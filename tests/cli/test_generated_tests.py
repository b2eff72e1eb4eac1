"""The pytest files that `everypath tests` writes, run by pytest and read by ruff."""

import subprocess
import sys

import pytest

SHOP = """
    from dataclasses import dataclass


    class SoldOut(Exception):
        pass


    @dataclass
    class Shelf:
        count: int

        def take(self, wanted: int) -> bool:
            if wanted > self.count:
                raise SoldOut
            self.count -= wanted
            return self.count == 0


    def share(share: int, request: int, *, expected: bool) -> int:
        return share // request if expected else 0


    def test_push(items: list[int], result: int) -> None:
        if result > 5:
            items.append(result)


    def countdown(n: int):
        if n == 2:
            yield from (2, 1)
"""


def run_module(folder, *words):
    command = [sys.executable, "-B", "-m", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("module", "suite"),
    [
        ("shop.py", "test_shop.py"),
        ("src/store/shop.py", "tests/unit/test_shop.py"),
        ("my shop-é.py", "test_shop.py"),
        ("src/calendar.py", "tests/test_shop.py"),
    ],
)
def test_the_file_passes_and_is_clean(cli, module, suite):
    cli.write("src/store/__init__.py", "")
    cli.write(module, SHOP)
    path = cli.folder / suite
    path.parent.mkdir(parents=True, exist_ok=True)
    assert cli.run("tests", module, "-o", suite, "--timeout=30").returncode == 0
    assert "# Bug: " in path.read_text()
    assert "pytest.raises(" in path.read_text()
    for words in (["pytest", "-q"], ["ruff", "check", "-n"], ["ruff", "format", "-n", "--diff"]):
        done = run_module(cli.folder.parent, *words, str(path))
        assert done.returncode == 0, done.stdout + path.read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("items.append(result)", "items.append(0)"),
        ("raise SoldOut", "raise ValueError"),
        ("return self.count == 0", "return int(self.count == 0)"),
        ("(2, 1)", "(2, 0)"),
    ],
)
def test_the_file_notices_a_change(cli, old, new):
    cli.write("shop.py", SHOP)
    cli.run("tests", "shop.py", "-o", "test_shop.py", "--timeout=30")
    cli.write("shop.py", SHOP.replace(old, new))
    assert run_module(cli.folder, "pytest", "-q", "test_shop.py").returncode == 1


def test_writing_again_into_the_same_folder_changes_nothing(cli):
    cli.write("a.py", "def f(n: int) -> bool:\n    return n > 0\n")
    texts = []
    for _ in range(2):
        assert cli.run("tests", ".", "-o", "test_a.py").returncode == 0
        texts.append((cli.folder / "test_a.py").read_text())
    assert texts[0] == texts[1]


def test_minipy_gets_a_table(cli):
    cli.write("a.minipy", "y: int\nreturn 1 // y\n")
    done = cli.run("tests", "a.minipy", "-o", "test_a.py")
    assert "0  raise ZeroDivisionError" in done.stdout
    assert not (cli.folder / "test_a.py").exists()
