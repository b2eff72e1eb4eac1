"""Every `#:` line of the programs in tests/programs, examples and bench/workloads."""

from pathlib import Path

import pytest
from judge.commands import JUDGES
from judge.expectations import expectations_in, programs_under

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = [
    program
    for folder in ("tests/programs", "examples", "bench/workloads")
    for program in programs_under(ROOT / folder)
]


@pytest.mark.parametrize(
    "line", [line for program in PROGRAMS for line in expectations_in(program)], ids=str
)
def test_program(cli, line):
    JUDGES[line.command](cli, line)


def test_every_program_expects_something():
    assert [program for program in PROGRAMS if not any(expectations_in(program))] == []
