"""Special methods that all built-in value types share. Each takes its type first."""

from __future__ import annotations

from _native import as_str, make_instance, payload, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __new__(owner: Any, cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    value = owner() if owner in (list, dict, set) else owner(*arguments, **keywords)
    return value if cls is owner else make_instance(cls, payload(value))


def __repr__(owner: Any, self: Any, /) -> str:
    content = payload(self)
    if owner in (set, frozenset) and type(self) is not owner:
        return f"{type(self).__name__}({repr(set(content)) if content else ''})"
    if owner not in (bool, int, float, str, bytes, tuple, list, dict, set, frozenset, range, slice):
        return _repr_of_other(self)
    return repr(int(content) if owner is int else content)


def _repr_of_other(self: Any) -> str:
    if self is None or self is ... or self is NotImplemented:
        return "None" if self is None else "Ellipsis" if self is ... else "NotImplemented"
    unsupported(f"the repr of a {type(self).__name__} is not modelled")


def __str__(owner: Any, self: Any, /) -> str:
    return as_str(self) if owner is str else str(payload(self))


def __format__(owner: Any, self: Any, specification: str, /) -> str:
    if isinstance(specification, str) and not specification:
        return str(self)
    return format(payload(self), specification)


def __hash__(owner: Any, self: Any, /) -> int:
    return hash(payload(self))
