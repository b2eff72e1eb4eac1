"""Quick slices of the long runs, and tests that those would notice a fault."""

import random

import pytest

from . import campaign, mutation
from .cases import Case
from .comparison import COMPARISONS, Judge
from .engine import PROOFS_FIRST, Engine, Tally
from .programs import Focus, Program
from .shrinking import shrunk

# More than the long runs give, so that a busy machine still settles most programs.
SECONDS = 0.25
PROGRAMS_OF_A_COMPARISON = 6

HALVES = Case(
    "halves",
    '''
def main(a: int):
    """
    post: _ != 2
    """
    # invariant: a != 7
    while a > 6:
        a -= 1
    return a // 2
''',
    [{"a": "0"}],
)


def test_random_programs_agree_with_cpython(tmp_path):
    total = Tally()
    for first in range(0, campaign.BATCH * len(COMPARISONS), campaign.BATCH):
        seeds = range(first, first + PROGRAMS_OF_A_COMPARISON)
        total.include(campaign.try_seeds(seeds, SECONDS, tmp_path))
    assert total.faults == []
    reached = [("verdicts", "proved"), ("verdicts", "bug"), ("trees", "leaves")]
    assert [topic for topic in reached if not total.counts[topic]] == []


def test_no_failing_mutant_is_proved(tmp_path):
    total = Tally()
    for original in random.Random(0).sample(mutation.proved_functions(), 20):
        total.include(mutation.try_function(original, 3, SECONDS, tmp_path))
    assert total.faults == []
    assert total.counts["mutants", "refuted"]


class EmptyProgram(Program):
    """Has only what holds the search back."""

    def main(self):
        self.with_closure = self.with_generator = self.body = lambda _: []
        return super().main()


def check_empty_program(folder, focus, *flags):
    engine = Engine(folder, seconds=60)
    engine.write("empty", EmptyProgram(random.Random(0), focus).source)
    return engine.check(["empty"], "main", flags)["empty"]


def test_merging_decides_a_program_with_a_lock(tmp_path):
    merged = check_empty_program(tmp_path, Focus.MERGING)
    apart = check_empty_program(tmp_path, Focus.MERGING, "--no-merge")
    assert merged["verdict"] == apart["verdict"] == "proved"
    assert merged["stats"]["paths"] < apart["stats"]["paths"]


def test_only_a_proof_passes_the_gate(tmp_path):
    flags = [tmp_path, Focus.INVARIANTS, *PROOFS_FIRST, "--no-infer"]
    assert check_empty_program(*flags)["verdict"] == "proved"
    assert check_empty_program(*flags, "--loops=unroll")["reasons"] == ["bound"]


def answer(verdict, *findings):
    findings = [{"kind": kind, "exception": None, "inputs": {"a": a}} for kind, a in findings]
    return {"verdict": verdict, "findings": findings, "reasons": [], "explanation": ""}


@pytest.mark.parametrize(
    ("answers", "faults"),
    [
        ([answer("bug", ("postcondition", "4"), ("invariant", "9"))], []),
        ([answer("bug", ("postcondition", "6"))], ["false finding"]),
        ([answer("bug", ("invariant", "4"))], ["false finding"]),
        ([answer("proved"), answer("bug", ("invariant", "7"))], ["wrong proof"]),
        ([answer("unknown") | {"reasons": ["vacuous"]}], ["wrongly vacuous"]),
    ],
)
def test_made_up_answers_are_judged(tmp_path, answers, faults):
    engine = Engine(tmp_path, SECONDS)
    Judge(engine, HALVES).judge_verdicts(answers)
    assert [fault.kind for fault in engine.tally.faults] == faults


def test_shrinking_keeps_only_what_the_failure_needs():
    source = """\
def main(a):
    b = a + 5
    # invariant: b > 0
    for i in range(3):
        if a == 0:
            b = max(b, 7 // (a * 2))
    return b
"""

    def divides_by_zero(candidate):
        try:
            exec(f"{candidate}\nmain(0)", {})
        except Exception as error:
            return isinstance(error, ZeroDivisionError)
        return False

    assert shrunk(source, divides_by_zero) == "def main(a):\n    b = 7 // 0\n"
