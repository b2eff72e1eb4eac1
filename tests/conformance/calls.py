"""The calls of a row, each with what CPython makes of it."""

import ast
import contextlib
import io
import os
import re
import sys
import textwrap
import types
import warnings
from dataclasses import dataclass
from random import Random
from typing import Any

from conformance.arguments import WRONG_TYPES, Argument, Samples
from conformance.literals import NotPlainError, literal
from conformance.table import Row, Section

VALID_CALLS = 24
WRONG_TYPES_PER_PARAMETER = 4
SEED = os.environ.get("CONFORMANCE_SEED", "0")


@dataclass(frozen=True)
class Call:
    arguments: dict[str, Argument]
    values: dict[str, Any]  # as they were before the call
    watched: tuple[str, ...]  # the arguments whose changes are compared
    expected: str  # the literal of the outcome
    output: str
    hits_size_limit: bool  # which symbolic runs assume away

    def __str__(self) -> str:
        return ", ".join(f"{name}={argument.source}" for name, argument in self.arguments.items())


def program_of(section: Section, row: Row) -> str:
    """Defines `attempt`, which takes the row's arguments and gives a tuple for what happened."""
    body = ast.parse(textwrap.dedent(row.code)).body
    if isinstance(body[-1], ast.Expr):
        body[-1] = ast.Return(body[-1].value)
    code = textwrap.indent("\n".join(map(ast.unparse, body)), "    ")
    parameters = ", ".join(row.arguments)
    return (
        f"{textwrap.dedent(section.setup)}\n\n"
        f"def subject({parameters}):\n{code}\n\n"
        f"def attempt({parameters}):\n"
        f"    try:\n        return 'returns', subject({parameters})\n"
        f"    except Exception as error:\n        return 'raises', type(error).__name__\n"
    )


def outcome_expression(row: Row, watched: tuple[str, ...]) -> str:
    return f"(attempt({', '.join(row.arguments)}), [{', '.join(watched)}])"


def calls_of(section: Section, row: Row) -> list[Call]:
    random = Random(f"{SEED} {section.title} {row.code}")
    listed = [len(each.expressions) for each in row.arguments.values() if isinstance(each, Samples)]
    valid = [
        {name: domain.draw(random, turn) for name, domain in row.arguments.items()}
        for turn in range(max([VALID_CALLS, *listed]))
    ]
    invalid = [
        {**random.choice(valid), name: Argument(source)}
        for name, domain in row.arguments.items()
        if row.wrong_types and not isinstance(domain, Samples)
        for source in random.sample(WRONG_TYPES, WRONG_TYPES_PER_PARAMETER)
    ]
    calls = {}
    for arguments in valid + invalid:
        # What a wrong type leads to may be no plain data. For a declared type, fix the row.
        with contextlib.suppress(MemoryError, *([] if arguments in valid else [NotPlainError])):
            call = _run_in_cpython(program_of(section, row), row, arguments)
            calls[str(call)] = call
    return list(calls.values())


def _run_in_cpython(program: str, row: Row, arguments: dict[str, Argument]) -> Call:
    module = sys.modules["conformance_row"] = types.ModuleType("conformance_row")
    names = vars(module)
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()) as out:
        exec(compile(program, "<row>", "exec", dont_inherit=True), names)
        before = {name: eval(argument.source, names) for name, argument in arguments.items()}
        given = {name: eval(argument.source, names) for name, argument in arguments.items()}
        complaint = ""
        try:
            result = "returns", names["subject"](**given)
        except MemoryError:
            raise
        except Exception as error:
            result, complaint = ("raises", type(error).__name__), str(error)
    watched = tuple(name for name, value in given.items() if _is_mutable_data(value))
    expected = literal((result, [given[name] for name in watched]))
    hits_size_limit = re.search("ssize_t|index-sized|C int|C long", complaint) is not None
    return Call(arguments, before, watched, expected, out.getvalue(), hits_size_limit)


def _is_mutable_data(value: Any) -> bool:
    try:
        return re.search(r"[\[{]", literal(value)) is not None and type(value) not in (str, bytes)
    except NotPlainError:
        return False
