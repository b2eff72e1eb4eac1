"""The methods of `dict`, where they loop or run Python code."""

from __future__ import annotations

from _native import (
    definition,
    is_stand_in,
    same_or_equal,
    table_hashes,
    table_merge,
    table_pop,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_MISSING: Any = object()


def construct(source: Any = _MISSING, /, **keywords: Any) -> dict[Any, Any]:
    result = {} if source is _MISSING else updated({}, source)
    return updated(result, keywords) if keywords else result


def update(self: dict[Any, Any], source: Any = _MISSING, /, **keywords: Any) -> None:
    if source is not _MISSING:
        updated(self, source)
    if keywords:
        updated(self, keywords)


__init__ = update


def offers(source: object, method: str) -> bool:
    """`hasattr` for a method of mappings, which no class of the prelude leaves out."""
    kind = type(source)
    return definition(kind, method) is not None if is_stand_in(kind) else hasattr(source, method)


def updated(self: dict[Any, Any], source: Any) -> dict[Any, Any]:
    """`self |= source`."""
    kind = type(source)
    if kind is dict or (isinstance(source, dict) and kind.__iter__ == dict.__iter__):
        if not table_merge(self, source):
            size = dict.__len__(source)
            for key, value in _entries(source):
                self[key] = value
                if dict.__len__(source) != size:
                    raise RuntimeError("dict mutated during update")
    elif offers(source, "keys"):
        for key in list(source.keys()):
            self[key] = source[key]
    else:
        at = 0
        for item in source:
            key, value = item if type(item) is tuple and len(item) == 2 else _as_pair(item, at)
            self[key] = value
            at += 1  # noqa: SIM113 (`enumerate` would take most of the time)
    return self


def _entries(table: Any) -> Any:
    """Its items, with keys that are fit only for lookups."""
    if table_hashes(table) is None:
        return dict.items(table)
    from runtime.tables import hashed_keys

    return list(zip(hashed_keys(table), dict.values(table), strict=False))


def _as_pair(item: Any, at: int) -> Any:
    if type(item) is not tuple:
        try:
            parts = iter(item)
        except TypeError:
            raise TypeError(
                f"cannot convert dictionary update sequence element #{at} to a sequence"
            ) from None
        item = tuple(parts)
    if len(item) != 2:
        raise ValueError(
            f"dictionary update sequence element #{at} has length {len(item)}; 2 is required"
        )
    return item


def fromkeys(keys: Iterable[Any], value: Any = None, /) -> dict[Any, Any]:
    if type(keys) in (dict, set, frozenset) and table_hashes(keys) is not None:
        from runtime.tables import hashed_keys

        list(keys)  # the result shows the order of a set
        keys = hashed_keys(keys)
    return {key: value for key in keys}  # noqa: C420


def get(self: dict[Any, Any], key: Any, default: Any = None, /) -> Any:
    from runtime.tables import get_item

    return get_item(self, key, default)


def pop(self: dict[Any, Any], key: Any, default: Any = _MISSING, /) -> Any:
    from runtime.tables import take

    return take(self, key) if default is _MISSING else take(self, key, default)


def popitem(self: dict[Any, Any], /) -> tuple[Any, Any]:
    if not self:
        raise KeyError("popitem(): dictionary is empty")
    return table_pop(self, True)


def __eq__(self: dict[Any, Any], other: dict[Any, Any], /) -> bool:
    size = len(self)
    if size != len(other):
        return False
    for key, value in _entries(self):
        theirs = other.get(key, _MISSING)
        if theirs is _MISSING or not same_or_equal(value, theirs):
            return False
        if len(self) != size:
            unsupported("an __eq__ that changes the dict being compared is not modelled")
    return True


def __reversed__(self: dict[Any, Any], /) -> Iterator[Any]:
    return backwards(self, list(self), "keys")


def backwards(
    table: dict[Any, Any], keys: list[Any], part: str, is_ordered: bool = False
) -> Iterator[Any]:
    """The "keys", "values" or "items" of a dict that had these keys when it was asked."""
    # Unlike an `OrderedDict`, a dict looks for a change after its last item too.
    for at in range(len(keys) - 1, -1 if is_ordered else -2, -1):
        if len(table) != len(keys):
            raise RuntimeError("dictionary changed size during iteration")
        if at < 0:
            return
        key = keys[at]
        if key not in table:
            unsupported("replacing keys during an iteration over them is not modelled")
        yield key if part == "keys" else table[key] if part == "values" else (key, table[key])
