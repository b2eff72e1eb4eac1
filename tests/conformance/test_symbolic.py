"""Each row on symbols, which only a disjunction ties to the arguments of its calls."""

import os
import shutil
from pathlib import Path

import pytest

from conformance.calls import calls_of, outcome_expression, program_of
from conformance.literals import NotPlainError, annotation_of, pin
from conformance.rows import EACH_ROW, FAULTS_SHOWN

GROUPS_PER_ROW = 3
CALLS_PER_GROUP = 6
SECONDS = os.environ.get("CONFORMANCE_SECONDS", "0.5")


def signature_of(call):
    """For each argument, `name: annotation` if it can be a symbol, else `name = source`."""
    parts = []
    for name, argument in call.arguments.items():
        try:
            parts.append((name, ":", argument.annotation or annotation_of(call.values[name])))
        except NotPlainError:
            parts.append((name, "=", argument.source))
    return tuple(parts), call.watched


def groups_of(calls):
    """The largest sets of calls that can share a function."""
    groups = {}
    for call in calls:
        signature = signature_of(call)
        if not call.hits_size_limit and any(mark == ":" for _, mark, _ in signature[0]):
            groups.setdefault(signature, []).append(call)
    largest = sorted(groups.values(), key=len, reverse=True)[:GROUPS_PER_ROW]
    return [varied(group)[:CALLS_PER_GROUP] for group in largest]


def varied(calls):
    """The same calls, with one of each exception, and one that returns, at the front."""
    firsts = {}
    for call in calls:
        how, what = eval(call.expected)[0]
        firsts.setdefault(what if how == "raises" else None, call)
    return [*firsts.values(), *(call for call in calls if call not in firsts.values())]


def probe(section, row, calls):
    """A function that returns the number of the call, along with the outcome if that is wrong."""
    parts, watched = signature_of(calls[0])
    symbols = {name: annotation for name, mark, annotation in parts if mark == ":"}
    cases = [
        " and ".join(
            [f"which_call == {number}"]
            + [pin(name, call.values[name], "|" in kind) for name, kind in symbols.items()]
        )
        for number, call in enumerate(calls)
    ]
    parameters = ", ".join(f"{name}: {annotation}" for name, annotation in symbols.items())
    lines = [
        "from agreement import agrees, copysign",
        program_of(section, row),
        f"def probe(which_call: int, {parameters}):",
        f"    {'pre: ' + ' or '.join(cases)!r}",
        *(f"    {name} = {source}" for name, mark, source in parts if mark == "="),
        f"    outcome = {outcome_expression(row, watched)}",
    ]
    for number, call in enumerate(calls):
        lines.append(f"    if which_call == {number}:")
        lines.append(f"        if agrees(outcome, {call.expected}):")
        lines.append(f"            return {number}")
        lines.append(f"        return {number}, outcome")
    return "\n".join(lines) + "\n"


def faults_in(tree, row, calls):
    # How far the solver gets in time depends on the machine. What it does say must be right.
    is_undecided = any(leaf["feasible"] is None for leaf in tree["leaves"])
    is_late = any("time limit" in reason for reason in tree["not_exhaustive"])
    may_give_up = bool(row.partial or row.unsupported) or is_undecided or is_late
    agreed = set()
    for leaf in tree["leaves"]:
        if leaf["outcome"] != "return":
            if not (may_give_up and leaf["outcome"] in ("unsupported", "cut")):
                yield f"{leaf['outcome']}: {leaf['message']}, at {leaf['witness']}"
        elif leaf["value"].isdigit():
            agreed.add(int(leaf["value"]))
        elif not may_give_up or (tree["precise"] and leaf["feasible"]):
            number, actual = leaf["value"].lstrip("(").split(",", 1)
            call = calls[int(number)]
            doubt = "; ".join(tree["not_precise"])
            yield f"{call}: got{actual[:400]}, CPython {call.expected} {doubt}"
    if tree["exhaustive"] or not may_give_up:
        reason = "; ".join(tree["not_exhaustive"])
        for number, call in enumerate(calls):
            if number not in agreed:
                yield f"{call}: no path gives {call.expected} {reason}"


@EACH_ROW
def test_agrees_with_cpython(cli, section, row):
    groups = groups_of(calls_of(section, row))
    if not groups:
        pytest.skip("no argument can be a symbol")
    shutil.copy(Path(__file__).with_name("agreement.py"), cli.folder)
    faults = []
    for number, calls in enumerate(groups):
        path = cli.write(f"row_{number}.py", probe(section, row, calls))
        tree = cli.json(
            "explore",
            f"{path.name}::probe",
            "--calls=opaque",
            "--unroll=100",
            f"--timeout={SECONDS}",
        )
        if found := list(faults_in(tree, row, calls)):
            faults += [str(path), *found]
    if faults:
        pytest.fail("\n".join([row.code, *faults[:FAULTS_SHOWN]]), pytrace=False)
