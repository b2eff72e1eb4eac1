"""Gives a random program its inputs, and clauses that CPython finds true or nearly true."""

import collections
import random
import re
import types
import typing
from dataclasses import dataclass

from conformance.literals import NotPlainError, literal
from judge.cpython import hold
from judge.samples import Sampler

from .decorators import with_decorators
from .oracle import Oracle
from .programs import Focus, Program, with_contract

SAMPLES = 12
FIRST_SAMPLES = 3
DRAFTS = 3
CLAIMS = 6
LONGEST_LITERAL = 2000
SHARE_WITH_DECORATORS = 0.1
GUESSED_INVARIANT = re.compile("# invariant: (?!True)")
# Which clause of a program is made false.
SLIPS = [None] * 7 + ["claim"] * 2 + ["result"] * 5 + ["raises", "invariant"]


@dataclass(frozen=True)
class Case:
    """A module with a function `main`, and inputs for that, as literals."""

    name: str
    source: str
    samples: list[dict[str, str]]


class NearbySampler(Sampler):
    """Draws numbers so close to the programs' constants that most branches are taken."""

    def integer(self):
        return self.random.choice((-3, -2, -1, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6))


def input_literal(value):
    try:
        return literal(value)
    except NotPlainError:
        return repr(value)


def result_literal(value):
    """None for a value that is too large to write."""
    try:
        text = literal(value)
    except (NotPlainError, RecursionError, ValueError):
        return None
    return text if len(text) <= LONGEST_LITERAL else None


def outline(value, name, depth=0):
    """An expression that is true of the types, lengths and ints in the value."""
    if value is None or type(value) is bool:
        return f"{name} is {value}"
    if type(value) is int:
        return f"{name} == {value}" if abs(value) < 2**64 else "True"
    if type(value) not in (str, bytes, tuple, list, dict):
        return "True"
    facts = [f"type({name}) is {type(value).__name__}", f"len({name}) == {len(value)}"]
    if type(value) in (tuple, list) and depth < 3:
        places = range(len(value))[-1 if depth else 0 :]
        facts += [outline(value[at], f"{name}[{at}]", depth + 1) for at in places]
    return " and ".join(facts)


class Draft:
    """A program without a contract, and what CPython makes of it."""

    def __init__(self, program):
        self.program = program
        self.random = program.random
        self.oracle = Oracle(program.source, "main")
        self.samples, self.returns = [], []
        self.exceptions, self.broken_lines = collections.Counter(), collections.Counter()
        self.sampler = NearbySampler(self.random)
        self.hints = typing.get_type_hints(self.oracle.callable)

    def sample(self, count):
        for _ in range(count):
            inputs = {
                name: self.sampler.value(self.hints[name]) for name in self.program.parameters
            }
            if not self.observe(inputs | self.program.key):
                return

    def observe(self, inputs):
        if not (run := self.oracle.run(inputs)):
            return False
        self.samples.append({name: input_literal(value) for name, value in inputs.items()})
        self.broken_lines.update({line for kind, line in self.oracle.broken if kind == "invariant"})
        if run.exception:
            self.exceptions[run.exception] += 1
        else:
            old = types.SimpleNamespace(**inputs)
            self.returns.append(run.arguments | {"_": run.value, "__old__": old})
        return True

    def finished(self):
        """At most one clause is false on the samples, so that no failure hides another."""
        slip = self.random.choice(SLIPS)
        dropped = [line for line, _ in self.broken_lines.most_common()]
        dropped = dropped[:-1] if slip == "invariant" else dropped
        lines = list(enumerate(self.program.source.splitlines(keepends=True), 1))
        if slip != "invariant" and self.random.random() < 0.5:
            # Many an invariant that the samples keep is false, and easy to refute.
            dropped += [line for line, text in lines if GUESSED_INVARIANT.search(text)]
        source = "".join(text for line, text in lines if line not in dropped)
        return with_contract(source, self.contract(slip))

    def in_a_caller(self):
        """It lets one class of exception through, or denies the outline of one run's result."""
        work = re.sub(r" *# invariant:.*\n", "", with_contract(self.program.source, []))
        header = re.search(r"^def main\(.*:$", work, re.MULTILINE)[0]
        caught = [name for name, _ in self.exceptions.most_common()]
        slip = self.random.choice([None, "raises", "result", "result"])
        handled = "".join(f"{name}, " for name in caught[:-1]) if slip == "raises" else "Exception,"
        lines = [
            header,
            "    try:",
            f"        _ = work({', '.join([*self.program.parameters, *self.program.key])})",
            f"    except ({handled}):",
            "        return",
        ]
        if slip == "result" and self.returns:
            result = max(self.returns, key=lambda run: len(repr(run["__old__"])))["_"]
            lines.append(f"    assert not ({outline(result, '_')})")
        return work.replace("def main(", "def work(") + "\n\n" + "\n".join(lines) + "\n"

    def contract(self, slip):
        clauses = []
        if self.random.random() < 0.15:
            clauses.append(f"pre: {self.program.claim_about_parameters()}")
        if not slip and not self.program.has_lock and self.random.random() < 0.1:
            return clauses
        claim = self.other_than_a_result() if slip == "result" else self.claim(slip == "claim")
        clauses.append(f"post: not _[-1] or {claim}" if self.program.has_lock else f"post: {claim}")
        raised = [name for name, _ in self.exceptions.most_common()]
        if self.program.has_lock or (slip != "raises" and (slip or self.random.random() < 0.6)):
            raised = ["Exception"]
        elif slip == "raises":
            raised = raised[:-1]
        return [*clauses, f"raises: {', '.join(raised)}"] if raised else clauses

    def claim(self, is_false):
        """The claim that the fewest runs break. If it is to be false, at least one does."""
        breaks = {}
        for _ in range(CLAIMS):
            claim = self.program.claim_about_result()
            breaks[claim] = sum(not hold([claim], names) for names in self.returns)
            if breaks[claim] == is_false:
                break
        return min(breaks, key=lambda claim: (is_false and not breaks[claim], breaks[claim]))

    def other_than_a_result(self):
        """False for the result of one run, and true for every other.

        Large inputs are preferred, as their runs are beyond a bounded search.
        """
        if not self.returns:
            return "True"
        names = max(self.returns[:4], key=lambda run: (run["a"] > 1, len(repr(run["__old__"]))))
        result = result_literal(names["_"])
        return f"_ != {result}" if result else "True"


def random_case(seed, focus):
    """Most drafts that raise on every input are passed over, as the rest of their code is dead."""
    source_of_chance = random.Random(seed)
    for _ in range(DRAFTS):
        draft = Draft(Program(source_of_chance, focus))
        draft.sample(FIRST_SAMPLES)
        if draft.returns:
            break
    draft.sample(SAMPLES - FIRST_SAMPLES)
    if focus is Focus.ROUGH:
        return Case(f"p{seed}", draft.in_a_caller(), draft.samples)
    source = draft.finished()
    if source_of_chance.random() < SHARE_WITH_DECORATORS:
        source = with_decorators(source, source_of_chance)
    return Case(f"p{seed}", source, draft.samples)
