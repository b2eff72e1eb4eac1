"""What a command of `click` passes to its callback."""

from __future__ import annotations

from runtime.annotations import either
from runtime.constraints import within
from runtime.recipes import Constant

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PLAIN = {"text": str, "integer": int, "boolean": bool}


def passed_for(command: Any, name: str) -> Any:
    """An annotation, or None where the callback's own says more."""
    found = [each for each in command.params if each.name == name]
    if len(found) != 1 or found[0].callback is not None:
        return None
    parameter = found[0]
    value = _converted_by(parameter.type)
    if value is None:
        return None
    if getattr(parameter, "count", False):
        return within(int, [("ge", 0)])
    if parameter.nargs > 1:
        value = tuple[(value,) * parameter.nargs]  # type: ignore[misc]
    if parameter.multiple or parameter.nargs == -1:
        values = tuple[value, ...]  # type: ignore[valid-type]
        return within(values, [("min_length", 1)]) if parameter.required else values
    has_default = parameter.default is not None and type(parameter.default).__name__ != "Sentinel"
    is_given = parameter.required or has_default or getattr(parameter, "prompt", None)
    # A flag that is left out is False, unless `default=None` gives it a third state.
    has_two_states = getattr(parameter, "is_bool_flag", False) and parameter.default is not None
    return value if is_given or has_two_states else either(None, value)


def _converted_by(kind: Any) -> Any:
    if kind.name == "choice":
        return either(*[Constant(each) for each in kind.choices])
    if kind.name == "integer range":
        ends = (
            ("gt" if kind.min_open else "ge", kind.min),
            ("lt" if kind.max_open else "le", kind.max),
        )
        return within(int, [end for end in ends if end[1] is not None])
    return _PLAIN.get(kind.name)
