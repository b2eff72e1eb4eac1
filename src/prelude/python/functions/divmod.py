"""`divmod` of operands that are not both built-in numbers."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def divmod(left: Any, right: Any, /) -> Any:
    first, second = type(left), type(right)
    attempts = [(left, "__divmod__", right)]
    if second is not first:
        attempts.append((right, "__rdivmod__", left))
        if issubclass(second, first) and _overrides_reflection(second, first):
            attempts.reverse()
    for operand, name, other in attempts:
        if hasattr(type(operand), name):
            result = getattr(type(operand), name)(operand, other)
            if result is not NotImplemented:
                return result
    raise TypeError(
        f"unsupported operand type(s) for divmod(): '{first.__name__}' and '{second.__name__}'"
    )


def _overrides_reflection(derived: type, base: type) -> bool:
    return getattr(derived, "__rdivmod__", None) != getattr(base, "__rdivmod__", None)
