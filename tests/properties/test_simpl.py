"""The trees and verdicts of random SIMPL programs agree with a direct interpretation."""

import os

import pytest

from .programs import INPUTS
from .simpl import UNIT, Program

PROGRAMS = int(os.environ.get("SIMPL_PROGRAMS", "40"))
LIMITS = ("--timeout", "60")


def as_numbers(literals):
    return {name: int(literal) for name, literal in literals.items()}


@pytest.mark.parametrize("seed", range(PROGRAMS))
def test_engine_agrees_with_the_interpretation(cli, seed):
    program = Program(seed)
    cli.write("random.simpl", program.source)
    tree = cli.json("explore", "random.simpl", *LIMITS, "--unroll", "50")
    assert tree["exhaustive"]
    witnesses = [as_numbers(leaf["witness"]) for leaf in tree["leaves"]]
    for inputs in witnesses + [{"a": a, "b": b} for a, b in INPUTS]:
        (leaf,) = [leaf for leaf in tree["leaves"] if eval(leaf["condition"], dict(inputs))]
        ending = leaf["exception"] or eval(leaf["value"], {"unit": UNIT, **inputs})
        assert repr((leaf["outcome"], ending)) == repr(program.outcome(**inputs))

    (result,) = cli.json("check", "random.simpl", *LIMITS)["results"]
    can_fail = any(leaf["exception"] for leaf in tree["leaves"])
    assert result["verdict"] == ("bug" if can_fail else "proved")
    for finding in result["findings"]:
        assert program.outcome(**as_numbers(finding["inputs"]))[1] == finding["exception"]
