"""The methods of `set`, where they loop or run Python code.

Each adds and removes items in the order in which CPython does, since that decides the order in
which the result iterates. Those that change nothing serve `frozenset` too.
"""

from __future__ import annotations

from _native import (
    is_sequence,
    payload,
    set_add,
    set_discard,
    set_forget_history,
    set_has_known_order,
    set_tidy,
    table_assign,
    table_hashes,
    table_keys,
    table_merge,
    table_pop,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def _is_set(value: object) -> bool:
    return isinstance(value, (set, frozenset))


def _items(source: Any, result: Any = None) -> Any:
    """What `source` holds, in an order that shows nowhere but in the order of `result`."""
    if not _is_set(source):
        return source
    if result is not None and not set_has_known_order(source):
        set_forget_history(result)
    return _keys(source)


def _keys(table: Any) -> Any:
    """They are fit only for lookups in a built-in table, since CPython does not hash them again."""
    if table_hashes(table) is None:
        return table if type(table) is dict else table_keys(table)
    from runtime.tables import hashed_keys

    return hashed_keys(table)


def fill(result: Any, source: Any) -> Any:
    is_plain = _is_set(source) or type(source) is dict or is_sequence(source)
    if not (is_plain and type(source) is not str and table_merge(result, source)):
        for item in _keys(source) if type(source) is dict else _items(source):
            set_add(result, item)
    return result


def _discard_all(result: Any, source: Any) -> Any:
    for item in _items(source):
        set_discard(result, item)
    set_tidy(result)
    return result


def _toggle_all(result: Any, source: Any) -> Any:
    distinct = source if _is_set(source) or type(source) is dict else fill(set(), source)
    for item in _keys(distinct) if type(distinct) is dict else _items(distinct, result):
        if not set_discard(result, item):
            set_add(result, item)
    return result


def _common(self: Any, other: Any) -> Any:
    result = type(self)()
    if other is self:
        return fill(result, self)
    if _is_set(other) and len(other) > len(self):
        self, other = other, self
    for item in _items(other, result):
        if _holds(self, item):
            set_add(result, item)
            if len(result) == len(self):
                break
    return result


def _holds(self: Any, item: object) -> bool:
    """Unlike `in`, it takes no set for a frozenset."""
    if isinstance(item, set):
        hash(item)
    return item in payload(self)


def construct(source: Iterable[Any] = (), /) -> Any:
    return fill(set(), source)


def __init__(self: Any, source: Iterable[Any] = (), /) -> None:
    self.clear()
    fill(self, source)


def union(self: Any, /, *others: Iterable[Any]) -> Any:
    result = fill(type(self)(), self)
    for other in others:
        if other is not self:
            fill(result, other)
    return result


def intersection(self: Any, /, *others: Iterable[Any]) -> Any:
    result = self
    for other in others or (self,):
        result = _common(result, other)
    return result


def difference(self: Any, /, *others: Any) -> Any:
    result = type(self)()
    is_table = bool(others) and (_is_set(others[0]) or type(others[0]) is dict)
    if is_table and len(self) // 4 <= len(others[0]):
        for item in _items(self, result):
            if item not in payload(others[0]):
                set_add(result, item)
        others = others[1:]
    else:
        fill(result, self)
    for other in others:
        _discard_all(result, other)
    return result


def symmetric_difference(self: Any, other: Iterable[Any], /) -> Any:
    return _toggle_all(fill(type(self)(), other), self)


def issubset(self: Any, other: Iterable[Any], /) -> Any:
    return self <= (other if _is_set(other) else fill(set(), other))


def issuperset(self: Any, other: Iterable[Any], /) -> Any:
    return self >= other if _is_set(other) else all(_holds(self, item) for item in other)


def isdisjoint(self: Any, other: Any, /) -> bool:
    if _is_set(other) and len(other) > len(self):
        self, other = other, self
    return not any(_holds(self, item) for item in _items(other))


def compare(operator: str, left: Any, right: Any) -> bool:
    """Of two sets, or views of keys or items."""
    if operator == "!=":
        return not compare("==", left, right)
    if operator in (">", ">="):
        left, right = right, left
    spare = len(right) - len(left)
    fits = spare == 0 if operator == "==" else spare > 0 if len(operator) == 1 else spare >= 0
    if _is_set(right):
        return fits and all(item in payload(right) for item in _items(left))
    return fits and all(item in right for item in (table_keys(left) if _is_set(left) else left))


def update(self: Any, /, *others: Iterable[Any]) -> None:
    for other in others:
        fill(self, other)


def intersection_update(self: Any, /, *others: Iterable[Any]) -> None:
    table_assign(self, intersection(self, *others))


def difference_update(self: Any, /, *others: Iterable[Any]) -> None:
    for other in others:
        if other is self:
            self.clear()  # type: ignore[attr-defined]
        else:
            _discard_all(self, other)


def symmetric_difference_update(self: Any, other: Iterable[Any], /) -> None:
    if other is self:
        self.clear()  # type: ignore[attr-defined]
    else:
        _toggle_all(self, other)


def combine_in_place(operator: str, self: Any, other: Any) -> Any:
    if operator == "|":
        fill(self, other)
    elif operator == "&":
        intersection_update(self, other)
    elif operator == "-":
        difference_update(self, other)
    else:
        symmetric_difference_update(self, other)
    return self


def pop(self: Any, /) -> Any:
    if not self:
        raise KeyError("pop from an empty set")
    return table_pop(self, True)[0]


def _as_key(item: Any) -> Any:
    return frozenset(item) if isinstance(item, set) and type(item).__hash__ is None else item


def discard(self: Any, item: object, /) -> None:
    set_discard(self, _as_key(item))


def remove(self: Any, item: object, /) -> None:
    if not set_discard(self, _as_key(item)):
        raise KeyError(item)
