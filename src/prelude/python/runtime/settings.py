"""Globals that an import computes from the environment, and that a path computes again."""

from __future__ import annotations

from _native import assume, recall, remember, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What the rest of the import has done to any other value is lost.
_IMMUTABLE = (
    *("NoneType", "bool", "int", "float", "str", "bytes", "frozenset"),
    *("Decimal", "PosixPath", "timedelta"),
)


def value_of(key: int, module: Any, source: str, unknown: Any) -> Any:
    known = recall(f"settings.{key}")
    if known is None:
        value = _compute(module, source)
        known = (value if type_name(value) in _IMMUTABLE else unknown,)
        remember(f"settings.{key}", known)
    return known[0]


def is_computing() -> bool:
    return bool(recall("settings.depth"))


def _compute(module: Any, source: str) -> Any:
    depth = recall("settings.depth") or 0
    try:
        code = compile(f"lambda: ({source})", "<setting>", "eval")
    except SyntaxError:  # as after `a = b = `
        return NotImplemented
    remember("settings.depth", depth + 1)
    try:
        value = eval(code, vars(module))()
    except (Exception, SystemExit):
        assume(False)  # the import fails, so nothing is called
    remember("settings.depth", depth)
    return value
