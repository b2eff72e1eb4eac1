"""The constraints in `Annotated`, as `annotated_types`, pydantic and FastAPI write them."""

from __future__ import annotations

from _native import assume, is_unknown
from runtime.annotations import attribute
from runtime.recipes import Between, Recipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TESTS: dict[str, Any] = {
    "gt": lambda value, limit: value > limit,
    "ge": lambda value, limit: value >= limit,
    "lt": lambda value, limit: value < limit,
    "le": lambda value, limit: value <= limit,
    "multiple_of": lambda value, limit: value % limit == 0,
    "min_length": lambda value, limit: len(value) >= limit,
    "max_length": lambda value, limit: len(value) <= limit,
    "pattern": lambda value, limit: _matches(limit, value),
    "func": lambda value, limit: bool(limit(value)),
}


def _matches(pattern: str, text: str) -> bool:
    import re

    return re.search(pattern, text) is not None


def _limits_in(metadata: Any) -> list[tuple[str, Any]]:
    limits = []
    for note in metadata:
        if is_unknown(note) or isinstance(note, (str, type)):
            continue
        for name in _TESTS:
            limit = attribute(note, name)
            if limit is not None and (name != "func" or type(note).__name__ == "Predicate"):
                limits.append((name, limit))
        if isinstance(attribute(note, "metadata"), list):
            limits += _limits_in(note.metadata)
    return limits


def _as_range(limits: list[tuple[str, Any]]) -> Between | None:
    lows = [limit + (name == "gt") for name, limit in limits if name in ("gt", "ge")]
    highs = [limit - (name == "lt") for name, limit in limits if name in ("lt", "le")]
    ends = lows + highs
    if len(ends) < len(limits) or [end for end in ends if type(end) is not int or abs(end) > 2**60]:
        return None
    return Between(max(lows, default=None), min(highs, default=None))


def constrained(annotation: Any, metadata: Any) -> Any:
    """The annotation of the values that meet the constraints among `metadata`."""
    return within(annotation, _limits_in(metadata))


def within(annotation: Any, limits: list[tuple[str, Any]]) -> Any:
    """The same for limits such as `("ge", 1)`."""
    if not limits:
        return annotation
    ints = _as_range(limits) if annotation is int else None
    if ints is not None:
        return ints

    def check(value: Any) -> Any:
        for name, limit in limits:
            assume(value is None or _TESTS[name](value, limit))
        return value

    title = annotation.__name__ if isinstance(annotation, type) else "object"
    return Recipe(check, annotation).written("{0}").called(title)
