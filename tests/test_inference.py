"""What `check` infers, pasted into the source, is a proof without inference."""

import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "programs" / "inference"
PROVED = [
    (program, name)
    for program in sorted(FOLDER.glob("*.py"))
    for name in re.findall(r"^#: check (\w+) => proved$", program.read_text(), re.MULTILINE)
]


def pasted(source, invariants):
    lines = source.splitlines()
    for invariant in reversed(invariants):
        at = invariant["line"] - 1
        indent = " " * (len(lines[at]) - len(lines[at].lstrip()))
        if invariant["kind"] == "loop":
            lines.insert(at, f"{indent}# invariant: {invariant['expression']}")
        else:
            lines.insert(at + 1, f'{indent}    """post: {invariant["expression"]}"""')
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(("program", "name"), PROVED, ids=[name for _, name in PROVED])
def test_pasted_invariants_prove_the_function(cli, program, name):
    (inferred,) = cli.json("check", f"{program}::{name}", "--timeout", "60")["results"]
    assert inferred["verdict"] == "proved"
    if re.search("inferred inside|types and bounds", inferred["explanation"]):
        assert inferred["invariants"] == []
        return
    cli.write("pasted.py", pasted(program.read_text(), inferred["invariants"]))
    report = cli.json("check", f"pasted.py::{name}", "--no-infer", "--timeout", "60")
    assert [(each["verdict"], each["invariants"]) for each in report["results"]] == [("proved", [])]


def test_an_invariant_is_cut_down_to_what_the_proof_needs(cli):
    (result,) = cli.json("check", f"{FOLDER}/numbers.py::stays_even", "--timeout", "60")["results"]
    assert [each["expression"] for each in result["invariants"]] == ["x % 2 == 0"]


def test_no_infer_infers_nothing(cli):
    report = cli.json("check", f"{FOLDER}/numbers.py::doubles", "--no-infer", "--unroll", "4")
    assert report["results"][0]["verdict"] == "unknown"
