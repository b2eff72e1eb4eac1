"""Moves the contracts of a random program from docstrings to decorators of icontract and deal."""

import ast
import re

RESULT = re.compile(r"(?<![\w.])_(?!\w)")
OLD_VALUE = re.compile(r"__old__\.(\w+)")
CLAUSE = re.compile(r" {4}(pre|post|raises): (.*)\n")
# At run time the exception of a clause would pass for one of the function.
HEADER = """import copy as copying
import deal
import icontract


def holds(clause):
    try:
        return bool(clause())
    except Exception:
        return False


def objection():
    return icontract.ViolationError()


"""


def by_icontract(keyword, text, parameters):
    """`error` keeps the library from evaluating the clause again, for its message."""
    if keyword == "raises":
        return []
    if keyword == "pre":
        return [f"@icontract.require(lambda {parameters}: holds(lambda: {text}), error=objection)"]
    copied = sorted(set(OLD_VALUE.findall(text)))
    names = f"{parameters}, result{', OLD' * bool(copied)}"
    claim = RESULT.sub("result", text).replace("__old__", "OLD")
    return [
        *(f"@icontract.snapshot(lambda {name}: copying.deepcopy({name}))" for name in copied),
        f"@icontract.ensure(lambda {names}: holds(lambda: {claim}), error=objection)",
    ]


def by_deal(keyword, text, parameters):
    if keyword == "raises":
        # deal admits no subclass of what is listed.
        return [] if text == "Exception" else [f"@deal.raises({text})"]
    if keyword == "pre":
        return [f"@deal.pre(lambda {parameters}: holds(lambda: {text}))"]
    if OLD_VALUE.search(text):
        return []
    claim = RESULT.sub("result", text)
    return [f"@deal.ensure(lambda {parameters}, result: holds(lambda: {claim}))"]


def with_decorators(source, random):
    """A clause that the chosen library cannot express stays in the docstring."""
    lines = source.splitlines(keepends=True)
    for function in ast.parse(source).body:
        if not isinstance(function, ast.FunctionDef) or not ast.get_docstring(function):
            continue
        # icontract skips the contract of a recursive call, which the engine checks.
        is_recursive = any(getattr(node, "id", "") == function.name for node in ast.walk(function))
        spell = by_deal if is_recursive else random.choice([by_icontract, by_deal])
        parameters = ", ".join(parameter.arg for parameter in function.args.args)
        for at in range(function.body[0].lineno, function.body[0].end_lineno):
            clause = CLAUSE.fullmatch(lines[at])
            if clause and (decorators := spell(*clause.groups(), parameters)):
                lines[at] = ""
                header = function.lineno - 1
                lines[header] = "\n".join([*decorators, lines[header]])
    return HEADER + "".join(lines)
