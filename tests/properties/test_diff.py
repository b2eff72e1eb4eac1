"""`diff` never calls a program equivalent to a mutant that CPython tells apart from it."""

import random
import re

import pytest

from .programs import INPUTS, Generator, run_in_cpython


def mutant_of(source, seed):
    places = list(re.finditer(r" (<|<=|==|!=|\+|=) ", source))
    place = random.Random(seed).choice(places)
    operator = {"<": "<=", "<=": "<", "==": "!=", "!=": "<", "+": "-", "=": "= 1 +"}[place[1]]
    return f"{source[: place.start()]} {operator} {source[place.end() :]}"


@pytest.mark.parametrize("seed", range(20))
def test_verdict_on_a_mutant_agrees_with_cpython(cli, seed):
    source = Generator(seed).program()
    mutant = mutant_of(source, seed)
    cli.write("old.py", source)
    cli.write("new.py", mutant)
    report = cli.json("diff", "old.py::main", "new.py::main", "--timeout", "60")
    if report["verdict"] == "different":
        a, b = (int(report["inputs"][name]) for name in "ab")
        assert run_in_cpython(source, a, b) != run_in_cpython(mutant, a, b)
    else:
        assert report["verdict"] == "equivalent"
        assert all(run_in_cpython(source, a, b) == run_in_cpython(mutant, a, b) for a, b in INPUTS)
