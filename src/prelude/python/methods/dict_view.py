"""The methods of what `dict.keys`, `dict.values` and `dict.items` return."""

from __future__ import annotations

from _native import enter_repr, leave_repr, same_or_equal, set_forget_history, view_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MISSING: Any = object()


def has_item(table: dict[Any, Any], item: object) -> bool:
    if not isinstance(item, tuple) or len(item) != 2:
        return False
    value = table.get(item[0], _MISSING)
    return value is not _MISSING and bool(same_or_equal(value, item[1]))


def has_value(table: dict[Any, Any], wanted: object) -> bool:
    return wanted in list(table.values())


def combine(operator: str, left: Any, right: Any) -> set[Any]:
    """One of the operands is a view of keys or of items, and the other is any iterable."""
    if operator == "&":
        result = _common(left, right) if _is_like_set(left) else _common(right, left)
    elif operator == "^" and _part_of(left) == _part_of(right) == "items":
        result = {item for item in left if item not in right}
        result.update([item for item in right if item not in left])
    else:
        result = set(left)
        if operator == "|":
            result.update(right)
        elif operator == "-":
            result.difference_update(right)
        else:
            result.symmetric_difference_update(right)
    set_forget_history(result)
    return result


def _common(view: Any, other: Any) -> set[Any]:
    """The side that is walked decides which of two equal items is kept, and what is hashed."""
    if type(other) is set and len(view) <= len(other):
        return other.intersection(view)
    if _is_like_set(other) and len(other) > len(view):
        view, other = other, view
    return {item for item in other if item in view}


def _part_of(operand: object) -> str | None:
    is_view = type(operand) in (type({}.keys()), type({}.values()), type({}.items()))
    return view_source(operand)[1] if is_view else None


def _is_like_set(operand: object) -> bool:
    return _part_of(operand) in ("keys", "items")


def isdisjoint(self: Any, other: Any, /) -> bool:
    if not _is_like_set(self):
        raise AttributeError("'dict_values' object has no attribute 'isdisjoint'")
    if (type(other) in (set, frozenset) or _is_like_set(other)) and len(other) > len(self):
        self, other = other, self
    return not any(item in self for item in other)


def mapping(self: Any, /) -> Any:
    from runtime.mapping_proxy import mappingproxy

    return mappingproxy(view_source(self)[0])


def __reversed__(self: Any, /) -> Iterator[Any]:
    from methods.dict import backwards

    table, part, is_ordered = view_source(self)
    return backwards(table, list(table), part, is_ordered)


def __repr__(self: Any, /) -> str:
    if not enter_repr(self):
        return "..."
    try:
        _, part, is_ordered = view_source(self)
        return f"{'odict' if is_ordered else 'dict'}_{part}({list(self)!r})"
    finally:
        leave_repr()
