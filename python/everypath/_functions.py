"""Finds the source of a live function."""

import ast
import inspect
import os
import re
import sys
import types

from everypath._binary import Error
from everypath._source import Source

_WORD = re.compile(r"[^\W\d]\w*")
# No such module exists, so a path that uses a name from it is `unsupported`.
_UNKNOWN_MODULE = "_live_objects"


def locate(target: object) -> str | Source:
    """`FILE::name` where a file defines the function by that name, and else a module for it."""
    function = inspect.unwrap(target) if callable(target) else target
    if not isinstance(function, types.FunctionType):
        raise TypeError(f"a target is a string, a path or a Python function, not {target!r}")
    code = function.__code__
    if "<" not in code.co_qualname and _is_in_a_file(function):
        return f"{code.co_filename}::{code.co_qualname}"

    module = _Module()
    owner = code.co_qualname.rpartition(".")[0]
    if (owner and not owner.endswith("<locals>")) or not module.define(code.co_name, target):
        raise Error(f"the source of {code.co_qualname} cannot be recovered; pass it as text")
    return Source(module.text(), code.co_name)


def _is_in_a_file(function: types.FunctionType) -> bool:
    # A notebook's cell may have a file too, but it is not that of the whole module.
    return "__file__" in function.__globals__ and os.path.isfile(function.__code__.co_filename)


class _Module:
    """A function from a notebook or from inside another, after all that it mentions."""

    def __init__(self) -> None:
        self._bound: dict[str, object] = {}
        self._statements: list[str] = []

    def text(self) -> str:
        return "\n".join(self._statements) + "\n"

    def define(self, name: str, value: object) -> bool:
        """Adds the `def` of a function, if there is one that gives it this name."""
        function = inspect.unwrap(value) if callable(value) else value
        if not isinstance(function, types.FunctionType):
            return False
        if function.__code__.co_name != name or not name.isidentifier():
            return False
        text = _definition(function)
        if text is None or (function is not value and not text.startswith("@")):
            return False
        self._bound[name] = value
        scope = {**function.__globals__, **_captured(function)}
        # Words, since contracts and invariants mention names from inside strings and comments.
        for word in dict.fromkeys(_WORD.findall(text)):
            is_hidden = word in function.__code__.co_varnames and word not in _header_names(text)
            if word in scope and not is_hidden and word != "_":
                self._bind(word, scope[word])
        self._statements.append(text)
        return True

    def _bind(self, name: str, value: object) -> None:
        if name in self._bound:
            if self._bound[name] is not value:
                raise Error(f"`{name}` means two things to this function; pass its source as text")
            return
        is_shared = not _is_immutable(value) and any(value is v for v in self._bound.values())
        self._bound[name] = value
        if statement := _import_of(name, value):
            self._statements.append(statement)
        elif _is_literal(value) and not is_shared:
            self._statements.append(f"{name} = {value!r}")
        elif not self.define(name, value):
            self._statements.append(f"from {_UNKNOWN_MODULE} import {name}")


def _definition(function: types.FunctionType) -> str | None:
    try:
        text = inspect.getsource(function)
    except OSError:
        return None
    if not text[:1].isspace():
        return text
    # Lines that continue a string keep their indentation, which is part of its value.
    strings = [
        node
        for node in ast.walk(ast.parse("if True:\n" + text))
        if isinstance(node, ast.Constant | ast.JoinedStr)
    ]
    kept = {n for node in strings for n in range(node.lineno + 1, (node.end_lineno or 0) + 1)}
    indent = text[: len(text) - len(text.lstrip())]
    lines = enumerate(text.split("\n"), start=2)
    return "\n".join(line if n in kept else line.removeprefix(indent) for n, line in lines)


def _header_names(definition: str) -> set[str]:
    """The names in the defaults and annotations, which no local variable hides."""
    nodes = ast.walk(ast.parse(definition))
    arguments = next(node for node in nodes if isinstance(node, ast.arguments))
    return {node.id for node in ast.walk(arguments) if isinstance(node, ast.Name)}


def _captured(function: types.FunctionType) -> dict[str, object]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells}


def _import_of(name: str, value: object) -> str | None:
    """The statement that gets the value from the standard library."""
    if isinstance(value, types.ModuleType):
        return f"import {value.__name__} as {name}"
    home = str(getattr(value, "__module__", "")).removeprefix("_")
    original = str(getattr(value, "__name__", ""))
    is_standard = home.partition(".")[0] in sys.stdlib_module_names
    if is_standard and original and getattr(sys.modules.get(home), original, None) is value:
        return f"from {home} import {original} as {name}"
    return None


def _is_immutable(value: object) -> bool:
    return type(value) in (int, bool, float, str, bytes, type(None))


def _is_literal(value: object) -> bool:
    if not _is_immutable(value) and type(value) not in (tuple, list, set, dict):
        return False
    try:
        return bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError):
        return False
