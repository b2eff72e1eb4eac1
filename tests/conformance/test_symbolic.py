"""Each row on symbols, which only a disjunction ties to the arguments of its calls."""

import os
import shutil
import zlib
from pathlib import Path

import pytest

from conformance.calls import calls_of, outcome_expression, program_of
from conformance.literals import NotPlainError, annotation_of, pin
from conformance.rows import EACH_ROW, FAULTS_SHOWN, THIS_PYTHON

GROUPS_PER_ROW = 3
CALLS_PER_GROUP = 6
# For the calls of a group together. Those that this leaves unsettled are then explored one by one.
SECONDS = os.environ.get("CONFORMANCE_SECONDS", "0.5")
PATIENCE = "100"
DECOY = "0.75"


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


def probe(section, row, calls, is_alone):
    """A function that returns the number of the call, along with the outcome if that is wrong."""
    parts, watched = signature_of(calls[0])
    symbols = {name: annotation for name, mark, annotation in parts if mark == ":"}
    # Z3 takes long over any float. A choice between two is a symbol too, and needs no Z3.
    choices = [name for name, kind in symbols.items() if kind == "float" and is_alone]
    symbols = {name: kind for name, kind in symbols.items() if name not in choices}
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
        f"def probe(which_call: int, is_decoy: bool, {parameters}):",
        f"    {'pre: ' + ' or '.join(cases)!r}",
        *(f"    {name} = {source}" for name, mark, source in parts if mark == "="),
        *(
            f"    {name} = ({calls[0].arguments[name].source}, {DECOY})[is_decoy]"
            for name in choices
        ),
        f"    outcome = {outcome_expression(row, watched)}",
        *(["    if is_decoy:", "        return None"] if choices else []),
    ]
    for number, call in enumerate(calls):
        lines.append(f"    if which_call == {number}:")
        lines.append(f"        if agrees(outcome, {call.expected}):")
        lines.append(f"            return {number}")
        lines.append(f"        return {number}, outcome")
    return "\n".join(lines) + "\n"


def agreed_in(tree):
    returned = [leaf["value"] for leaf in tree["leaves"] if leaf["outcome"] == "return"]
    return {int(value) for value in returned if value.isdigit()}


def is_late(tree):
    return any("time limit" in reason for reason in tree["not_exhaustive"])


def wrong_leaves(tree, row, calls):
    is_undecided = any(leaf["feasible"] is None for leaf in tree["leaves"])
    may_give_up = bool(row.partial or row.unsupported) or is_undecided or is_late(tree)
    for leaf in tree["leaves"]:
        if leaf["outcome"] != "return":
            if not (may_give_up and leaf["outcome"] in ("unsupported", "cut")):
                yield f"{leaf['outcome']}: {leaf['message']}, at {leaf['witness']}"
        elif leaf["value"].isdigit() or leaf["value"] == "None":
            continue
        elif not may_give_up or (tree["precise"] and leaf["feasible"]):
            number, actual = leaf["value"].lstrip("(").split(",", 1)
            call = calls[int(number)]
            doubt = "; ".join(tree["not_precise"])
            yield f"{call}: got{actual[:400]}, CPython {call.expected} {doubt}"


def is_excused(tree, row):
    """Whether the row says that the engine may give up, and it has said so too, in time."""
    return bool(row.partial or row.unsupported) and not tree["exhaustive"] and not is_late(tree)


def faults_in(cli, section, row, calls, is_alone=False):
    source = probe(section, row, calls, is_alone)
    path = cli.write(f"row_{zlib.crc32(source.encode()):x}.py", source)
    limit = f"--timeout={PATIENCE if is_alone else SECONDS}"
    tree = cli.json(
        "explore", f"{path.name}::probe", "--calls=opaque", "--unroll=100", limit, *THIS_PYTHON
    )
    for fault in wrong_leaves(tree, row, calls):
        yield f"{path}: {fault}"
    if is_excused(tree, row):
        return
    for number in sorted(set(range(len(calls))) - agreed_in(tree)):
        if is_alone or tree["exhaustive"]:
            reason = "; ".join(tree["not_exhaustive"])
            yield f"{path}: {calls[number]}: no path gives {calls[number].expected} {reason}"
        else:
            yield from faults_in(cli, section, row, [calls[number]], is_alone=True)


@EACH_ROW
def test_agrees_with_cpython(cli, section, row):
    groups = groups_of(calls_of(section, row))
    if not groups:
        pytest.skip("no argument can be a symbol")
    shutil.copy(Path(__file__).with_name("agreement.py"), cli.folder)
    faults = [fault for calls in groups for fault in faults_in(cli, section, row, calls)]
    if faults:
        pytest.fail("\n".join([row.code, *faults[:FAULTS_SHOWN]]), pytrace=False)
