"""Looks keys up in a dict or set where that runs a class's `__hash__` or `__eq__`."""

from __future__ import annotations

from _native import (
    count_lookups,
    is_custom_key,
    same_or_equal,
    table_append,
    table_candidates,
    table_overwrite,
    table_read,
    table_remove,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING: Any = object()


def _hash_if_custom(key: object) -> int | None:
    if not is_custom_key(key):
        return None
    count_lookups(1)
    try:
        return hash(key)
    finally:
        count_lookups(-1)


def _locate(table: Any, key: object, key_hash: int | None) -> int | None:
    size = len(table)
    for place, candidate in table_candidates(table, key, key_hash):
        is_match = same_or_equal(candidate, key)
        if len(table) != size:
            unsupported("an __eq__ that changes the table being searched is not modelled")
        if is_match:
            return place
    return None


def contains(table: Any, key: object) -> bool:
    return _locate(table, key, _hash_if_custom(key)) is not None


def get_item(table: Any, key: object, default: Any = MISSING) -> Any:
    place = _locate(table, key, _hash_if_custom(key))
    if place is not None:
        return table_read(table, place)
    if default is MISSING:
        raise KeyError(key)
    return default


def store(table: Any, key: object, value: object) -> None:
    key_hash = _hash_if_custom(key)
    place = _locate(table, key, key_hash)
    if place is None:
        table_append(table, key, key_hash, value)
    else:
        table_overwrite(table, place, value)


def take(table: Any, key: object, default: Any = MISSING) -> Any:
    place = _locate(table, key, _hash_if_custom(key))
    if place is not None:
        value = table_read(table, place)
        table_remove(table, place)
        return value
    if default is MISSING:
        raise KeyError(key)
    return default


def delete_item(table: Any, key: object) -> None:
    take(table, key)


def discard(table: Any, key: object) -> bool:
    """From a set. Whether the key was there."""
    return take(table, key, False) is None


def move_to_end(table: Any, key: object) -> None:
    key_hash = _hash_if_custom(key)
    place = _locate(table, key, key_hash)
    if place is None:
        raise KeyError(key)
    value = table_read(table, place)
    table_append(table, table_remove(table, place), key_hash, value)
