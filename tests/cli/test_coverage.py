"""Generated tests pass, and coverage.py finds no branch missing that they do not own up to."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))


def run_module(folder, *words):
    command = [sys.executable, "-B", "-m", *words]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def generate_and_measure(cli, source):
    """The test file, the notes on it, and what coverage.py says of the module."""
    cli.write("subject.py", source)
    done = cli.run("tests", "subject.py", "-o", "test_subject.py", "--timeout=60")
    assert done.returncode == 0
    run_module(cli.folder, "ruff", "check", "-n", "test_subject.py")
    run_module(cli.folder, "coverage", "run", "--branch", "-m", "pytest", "-q", "test_subject.py")
    run_module(cli.folder, "coverage", "json", "-o", "coverage.json")
    measured = json.loads((cli.folder / "coverage.json").read_text())["files"]["subject.py"]
    return (cli.folder / "test_subject.py").read_text(), done.stderr, measured


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_every_reachable_branch_of_an_example_is_covered(cli, example):
    _, notes, measured = generate_and_measure(cli, example.read_text())
    unreachable = {
        int(line) for line in re.findall(r":(\d+):\d+: not reached: no input (?!that)", notes)
    }
    assert set(measured["missing_lines"]) <= unreachable
    assert all(unreachable & set(branch) for branch in measured["missing_branches"])


def test_a_few_cases_cover_many_paths(cli):
    checks = "".join(f"    if xs[{at}] == {at + 40}:\n        hits += 1\n" for at in range(10))
    source = f"def hits_in(xs: list[int]):\n    hits = 0\n{checks}    return hits\n"
    suite, _, measured = generate_and_measure(cli, source)
    assert measured["missing_branches"] == []
    assert suite.count("([") <= 22


def test_chance_is_mocked_and_a_dead_branch_is_reported(cli):
    suite, notes, measured = generate_and_measure(
        cli,
        """
        import random

        def roll(n: int):
            if n > 0:
                return random.randint(1, 6)
            return 0

        def sign(n: int):
            if n > 0:
                if n > -1:
                    return 1
                return 2
            return 0
        """,
    )
    assert measured["missing_lines"] == [12]
    assert "reache" not in suite
    assert ":12:9: not reached: no input reaches `return 2`" in notes
    assert ":10:9: not reached: no input skips the body of `if n > -1" in notes


def test_an_object_without_equality_is_observed_by_its_attributes(cli):
    suite, _, _ = generate_and_measure(
        cli,
        """
        class Stack:
            def __init__(self, limit: int):
                self.limit = limit
                self._items = []

            def push(self, item: int):
                if len(self._items) < self.limit:
                    self._items.append(item)
        """,
    )
    assert "assert result.limit ==" in suite
    assert "assert stack._items ==" in suite
