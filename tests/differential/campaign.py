"""Compares everypath with CPython on random programs.

Run it in tests/, as `python -m differential.campaign --count 50000`.
"""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

from conformance import agreement
from conformance.literals import literal
from judge.cpython import evaluate, hold
from judge.samples import Sampler

from .engine import PROOFS_FIRST, Engine
from .oracle import Oracle
from .programs import Program

SAMPLES = 40
CLAIMS = 10
CONCRETE_RUNS = 5
LONGEST_LITERAL = 2000
BATCH = 10
VARIANTS = [
    ["--no-merge", "--no-infer"],
    ["--mode=concolic", "--no-infer"],
    ["--calls=contract", "--jobs=2"],
    *([f"--no-decider={name}", "--no-infer"] for name in ("bounds", "differences", "model")),
    ["--no-decider=slices", "--no-decider=cache", "--no-infer"],
]
CLAUSE = re.compile(r"^ *(# invariant|pre|post|raises):.*\n", re.MULTILINE)
CONCRETE_DRIVER = """

def outcome(*arguments):
    try:
        return main(*arguments)
    except Exception as error:
        return type(error).__name__


def concretely():
    from agreement import agrees

"""


class NearbySampler(Sampler):
    """Draws numbers so close to the programs' constants that most branches are taken."""

    def integer(self):
        return self.random.choice([*range(-3, 7), 0, 1, 2])


class Case:
    """A program in two files: NAME has clauses, and NAME_plain has concrete runs instead."""

    def __init__(self, engine, seed):
        program = Program(seed)
        self.name = f"p{seed}"
        draft = Oracle(engine.write(self.name, program.source), "main")
        sampler = NearbySampler(program.random)
        samples = [sampler.arguments(draft.callable) for _ in range(SAMPLES)]
        self.runs = [(inputs, run) for inputs in samples if (run := draft.run(inputs))]

        contract = [f"post: {self.narrow_claim(program)}", "raises: Exception"]
        source = program.with_contract(contract if program.random.random() < 0.8 else [])
        self.oracle = Oracle(engine.write(self.name, source), "main")
        plain = CLAUSE.sub("", program.source) + CONCRETE_DRIVER + self.concrete_assertions()
        engine.write(f"{self.name}_plain", plain)

    def narrow_claim(self, program):
        """A claim that few of the sampled runs break, or none."""
        values = [run.value for _, run in self.runs if run.outcome == "return"]
        claims = [program.claim_about_result() for _ in range(CLAIMS)]
        breaks = {claim: sum(not hold([claim], {"_": each}) for each in values) for claim in claims}
        wants_false = program.random.random() < 0.6
        return min(claims, key=lambda claim: (wants_false and not breaks[claim], breaks[claim]))

    def concrete_assertions(self):
        text = ""
        for inputs, run in self.runs[:CONCRETE_RUNS]:
            arguments = ", ".join(map(literal, inputs.values()))
            if len(expected := literal(run.exception or run.value)) <= LONGEST_LITERAL:
                text += f"    assert agrees(outcome({arguments}), {expected})\n"
        return text


class Campaign(Engine):
    def batches(self, seeds):
        shutil.copy(agreement.__file__, self.folder)
        for start in range(0, len(seeds), BATCH):
            yield self.try_seeds(seeds[start : start + BATCH])

    def try_seeds(self, seeds):
        cases = [Case(self, seed) for seed in seeds]
        names = [case.name for case in cases]
        self.judge_concrete_runs(names)
        variant = VARIANTS[seeds[0] // BATCH % len(VARIANTS)]
        reports = [self.check(names, "main", PROOFS_FIRST + flags) for flags in ([], variant)]
        for case in cases:
            self.judge_verdicts(case, [each[case.name] for each in reports if case.name in each])
            self.judge_tree(case)
        self.counts["programs"] += len(cases)

    def judge_concrete_runs(self, names):
        results = self.check([f"{name}_plain" for name in names], "concretely", [])
        for name, result in results.items():
            self.counts[f"concrete {result['verdict']}"] += 1
            for finding in result["findings"]:
                self.faults.append(f"{name}.py:{finding['line']}: a concrete run differs")

    def judge_verdicts(self, case, results):
        """No finding may be false, and no proof may stand against a sample or a finding."""
        candidates = [inputs for inputs, _ in case.runs]
        for result in results:
            self.counts[f"check {result['verdict']}"] += 1
            for finding in result["findings"] if result["verdict"] == "bug" else []:
                candidates.append(case.oracle.parse(finding["inputs"]))
                run = case.oracle.run(candidates[-1])
                if run and run.failure != (finding["exception"] or finding["kind"]):
                    self.faults.append(f"{case.name}.py: CPython gives {run} for {finding}")
        is_proved = any(result["verdict"] == "proved" for result in results)
        if is_proved and (inputs := case.oracle.failing_input(candidates)):
            self.faults.append(f"{case.name}.py: proved, but CPython fails on {inputs}")

    def judge_tree(self, case):
        tree = self.ask("explore", f"{case.name}_plain.py::main", "--max-forks=5")
        # A leaf that names more than the inputs cannot be computed from them.
        if not tree or tree["symbols"]:
            return
        self.counts.update(trees=1, leaves=len(tree["leaves"]))
        for inputs, run in case.runs:
            try:
                complaint = complaint_about(tree, inputs, run)
            except Exception as error:
                complaint = f"a leaf raises {error!r}"
            if complaint:
                self.faults.append(f"{case.name}_plain.py: at {inputs}, {complaint}")
                return


def complaint_about(tree, inputs, run):
    taken = [leaf for leaf in tree["leaves"] if evaluate(leaf["condition"], inputs)]
    if len(taken) != 1:
        return f"{len(taken)} leaves apply" if taken or tree["exhaustive"] else None
    [leaf] = taken
    if leaf["outcome"] in ("cut", "unsupported"):
        return None
    if run.exception or leaf["exception"]:
        is_right = leaf["exception"] == run.exception
    else:
        is_right = agreement.agrees(evaluate(leaf["value"], inputs), run.value)
    if is_right:
        return None
    return f"CPython gives {run.exception or run.value}, not {leaf['exception'] or leaf['value']}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000, help="the number of programs")
    parser.add_argument("--timeout", type=float, default=1, help="seconds for each function")
    options = parser.parse_args()
    campaign = Campaign(Path(tempfile.mkdtemp(prefix="differential-")), options.timeout)
    return campaign.report(campaign.batches(range(options.first, options.first + options.count)))


if __name__ == "__main__":
    sys.exit(main())
