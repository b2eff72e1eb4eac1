"""Holds the engine's answers about some cases against CPython, and against each other."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

from conformance import agreement
from judge.cpython import evaluate

from .cases import result_literal
from .engine import PROOFS_FIRST
from .oracle import Oracle
from .programs import Focus

CONCRETE_RUNS = 3
CLAUSE = re.compile(r"^ *((# invariant|pre|post|raises):|@icontract|@deal).*\n", re.MULTILINE)
MEANINGS_OF_AN_OBJECTION = {
    "ViolationError": ("precondition", "postcondition"),
    "PreContractError": ("precondition",),
    "PostContractError": ("postcondition",),
    "RaisesContractError": ("RaisesContractError",),
}
AGREEMENT = Path(agreement.__file__).read_text(encoding="utf-8")
CONCRETE_DRIVER = """
from agreement import agrees


def outcome(*arguments):
    try:
        return main(*arguments)
    except Exception as error:
        return type(error).__name__


def concretely():
    pass
"""


@dataclass(frozen=True)
class Comparison:
    """Each case is checked with `flags`, and then with `change` added to those."""

    focus: Focus
    flags: tuple[str, ...]
    change: tuple[str, ...]
    patience: int = 1  # the timeout is multiplied by this

    @property
    def varies_threads(self):
        return any(flag.startswith("--jobs") for flag in self.change)


def without(*deciders):
    return tuple(f"--no-decider={name}" for name in deciders)


WRITTEN_PROOFS = (*PROOFS_FIRST, "--no-infer")
BOUNDED = ("--unroll=3", "--no-infer")
COMPARISONS = [
    Comparison(Focus.ANYTHING, (), ("--mode=concolic",)),
    Comparison(Focus.ANYTHING, (), ("--no-merge",)),
    Comparison(Focus.ANYTHING, BOUNDED, without("bounds")),
    Comparison(Focus.ANYTHING, BOUNDED, without("differences")),
    Comparison(Focus.ANYTHING, BOUNDED, without("model")),
    Comparison(Focus.OPERATIONS, BOUNDED, without("slices")),
    Comparison(Focus.OPERATIONS, BOUNDED, ("--mode=concolic",)),
    Comparison(Focus.OPERATIONS, BOUNDED, without("bounds", "differences", "model")),
    Comparison(Focus.INVARIANTS, WRITTEN_PROOFS, without("bounds")),
    Comparison(Focus.INVARIANTS, WRITTEN_PROOFS, without("differences")),
    Comparison(Focus.INVARIANTS, WRITTEN_PROOFS, without("cache")),
    Comparison(Focus.INVARIANTS, WRITTEN_PROOFS, without("slices")),
    Comparison(Focus.INVARIANTS, WRITTEN_PROOFS, ("--loops=unroll", "--unroll=4")),
    Comparison(Focus.INFERENCE, PROOFS_FIRST, ("--no-infer", "--unroll=4")),
    Comparison(Focus.INFERENCE, (), ("--no-infer", "--unroll=4")),
    Comparison(Focus.ROUGH, (), ("--no-infer", "--unroll=4")),
    Comparison(Focus.CALLS, WRITTEN_PROOFS, ("--calls=contract",)),
    Comparison(Focus.CALLS, (*WRITTEN_PROOFS, "--calls=contract"), ("--calls=inline",)),
    Comparison(Focus.MERGING, ("--no-infer",), ("--no-merge",)),
    Comparison(Focus.MERGING, (), without("model", "cache")),
    Comparison(Focus.THREADS, ("--no-merge", "--no-infer"), ("--jobs=2",), patience=2),
]


class Judge:
    """Judges the answers about one case."""

    def __init__(self, engine, case):
        self.engine = engine
        self.case = case
        self.blame = functools.partial(engine.blame, case.name)
        self.oracle = Oracle(case.source, "main")
        self.samples = [self.oracle.parse(literals) for literals in case.samples]
        without_clauses = CLAUSE.sub("", case.source)
        self.plain = Oracle(without_clauses, "main")
        engine.write(case.name, case.source)
        engine.write(f"{case.name}_plain", without_clauses + self.concrete_driver())

    def concrete_driver(self):
        """A function that asserts how CPython runs the program without its clauses."""
        text = CONCRETE_DRIVER
        for literals in self.case.samples[:CONCRETE_RUNS]:
            run = self.plain.run(self.plain.parse(literals), self.plain.parse(literals))
            if run and (expected := result_literal(run.exception or run.value)):
                text += f"    assert agrees(outcome({', '.join(literals.values())}), {expected})\n"
        return text

    def judge_concrete_runs(self, result):
        self.engine.count("concrete runs", result["verdict"])
        for finding in result["findings"]:
            self.blame("a concrete run differs", f"line {finding['line']} of the plain program")

    def judge_verdicts(self, results):
        """No finding may be false, and no proof may stand against a sample or a finding."""
        findings = [f for each in results if each["verdict"] == "bug" for f in each["findings"]]
        reported = [self.oracle.parse(finding["inputs"]) for finding in findings]
        for finding, inputs in zip(findings, reported, strict=True):
            run = self.oracle.run(inputs, self.oracle.parse(finding["inputs"]))
            if run and not fails_as(run, finding):
                self.blame("false finding", f"CPython gives {run} for {finding}")
        if any(result["verdict"] == "proved" for result in results):
            if inputs := self.oracle.failing_input(reported + self.samples):
                self.blame("wrong proof", f"CPython fails on {inputs}")
            elif findings:
                self.blame("contradiction", f"proved, and also {findings[0]}")
        for result in results:
            if "neither reproduced nor ruled out" in (result["explanation"] or ""):
                self.blame("an exact path does not replay", result["explanation"])
        is_vacuous = any("vacuous" in result["reasons"] for result in results)
        if is_vacuous and any(map(self.oracle.run, reported + self.samples)):
            self.blame("wrongly vacuous", "an input meets the precondition")

    def judge_repetition(self, first, second):
        if self.engine.was_cut(first) or self.engine.was_cut(second):
            return
        self.engine.count("threads", "results compared")
        if fields := [name for name in first if name != "stats" and first[name] != second[name]]:
            self.blame("threads change the result", ", ".join(fields))

    def judge_tree(self):
        tree = self.engine.explore(f"{self.case.name}_plain", "main", ["--max-forks=6"])
        # A leaf that names more than the inputs cannot be computed from them.
        if not tree or tree["symbols"]:
            return
        self.engine.count("trees", "judged")
        self.engine.count("trees", "leaves", len(tree["leaves"]))
        for inputs in map(self.plain.parse, self.case.samples):
            if not (run := self.plain.run(inputs)):
                continue
            try:
                complaint = complaint_about(tree, self.plain.globals | inputs, run)
            except Exception as error:
                complaint = "a leaf raises", repr(error)
            if complaint:
                self.blame(complaint[0], f"at {inputs}, {complaint[1]}")
                return


def fails_as(run, finding):
    if run.failure != "contract":
        return run.failure == (finding["exception"] or finding["kind"])
    return (finding["exception"] or finding["kind"]) in MEANINGS_OF_AN_OBJECTION[run.exception]


def complaint_about(tree, names, run):
    taken = [leaf for leaf in tree["leaves"] if evaluate(leaf["condition"], names)]
    if len(taken) != 1:
        return (
            ("no partition", f"{len(taken)} leaves apply") if taken or tree["exhaustive"] else None
        )
    [leaf] = taken
    if leaf["outcome"] in ("cut", "unsupported"):
        return None
    if run.exception or leaf["exception"]:
        is_right = leaf["exception"] == run.exception
    else:
        is_right = agreement.agrees(evaluate(leaf["value"], names), run.value)
    claimed = leaf["exception"] or leaf["value"]
    return None if is_right else ("wrong leaf", f"{run.exception or run.value} is not {claimed}")


def compare(engine, comparison, cases):
    judges = {case.name: Judge(engine, case) for case in cases}
    engine.write("agreement", AGREEMENT)
    for name, result in engine.check(
        [f"{name}_plain" for name in judges], "concretely", []
    ).items():
        judges[name.removesuffix("_plain")].judge_concrete_runs(result)

    firsts = engine.check(list(judges), "main", comparison.flags)
    # What the clock cut once, it would cut again.
    settled = [name for name, result in firsts.items() if not engine.was_cut(result)]
    seconds = {}
    # A function has several threads only if it has the process to itself.
    for names in [[name] for name in settled] if comparison.varies_threads else [settled]:
        seconds |= engine.check(names, "main", comparison.flags + comparison.change)

    for name, judge in judges.items():
        results = [each[name] for each in (firsts, seconds) if name in each]
        judge.judge_verdicts(results)
        count_results(engine, comparison, results)
        if comparison.varies_threads and name in seconds:
            judge.judge_repetition(*results)
        if comparison.focus is Focus.OPERATIONS:
            judge.judge_tree()


def count_results(engine, comparison, results):
    """The counts show whether the cases still reach the parts that they are meant for."""
    for result in results[:1]:
        engine.count("verdicts", result["verdict"])
        engine.count("programs", "cut by a limit", engine.was_cut(result))
        if result["verdict"] == "proved":
            engine.count("proofs", "inferred", bool(result["invariants"]))
            engine.count("proofs", "rough", "types and bounds" in result["explanation"])
            may_not_end = any("terminates" in text for text in result["assumptions"])
            engine.count("proofs", "without a ranking function", may_not_end)
    if "--no-merge" in comparison.change and len(results) == 2:
        merged, apart = (result["stats"]["paths"] for result in results)
        is_shortened = merged < apart or results[1]["verdict"] == "unknown"
        engine.count("proofs", "by merging", results[0]["verdict"] == "proved" and is_shortened)
    engine.count("programs", "checked twice", len(results) == 2)
