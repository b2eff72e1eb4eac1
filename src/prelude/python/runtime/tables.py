"""Looks keys up in a dict or set where that runs a class's `__hash__` or `__eq__`."""

from __future__ import annotations

from _native import (
    count_lookups,
    is_custom_key,
    same_or_equal,
    table_append,
    table_candidates,
    table_hashes,
    table_keys,
    table_overwrite,
    table_read,
    table_remove,
    table_revision,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING: Any = object()


class Hashed:
    """Stands for a custom key in a lookup, with a hash that CPython does not ask for again."""

    __slots__ = ("key", "key_hash")

    def __init__(self, key: object, key_hash: int | None) -> None:
        self.key, self.key_hash = key, key_hash

    def __hash__(self) -> int:
        """It makes this a custom key too, and is never called."""
        raise NotImplementedError


def hashed(key: object) -> Hashed:
    return Hashed(*_with_hash(key))


def hashed_keys(table: Any) -> list[Any]:
    """The keys of a table that has `table_hashes`, for lookups in another."""
    pairs = zip(table_keys(table), table_hashes(table) or (), strict=False)
    return [key if key_hash is None else Hashed(key, key_hash) for key, key_hash in pairs]


def _with_hash(key: Any) -> tuple[Any, int | None]:
    if type(key) is Hashed:
        return key.key, key.key_hash
    if not is_custom_key(key):
        return key, None
    count_lookups(1)
    try:
        return key, hash(key)
    finally:
        count_lookups(-1)


def _locate(table: Any, key: object, key_hash: int | None) -> int | None:
    revision = table_revision(table)
    for place, candidate in table_candidates(table, key, key_hash):
        is_match = same_or_equal(candidate, key)
        if table_revision(table) != revision:
            unsupported("an __eq__ that changes the table being searched is not modelled")
        if is_match:
            return place
    return None


def contains(table: Any, key: object) -> bool:
    return _locate(table, *_with_hash(key)) is not None


def get_item(table: Any, key: object, default: Any = MISSING) -> Any:
    key, key_hash = _with_hash(key)
    place = _locate(table, key, key_hash)
    if place is not None:
        return table_read(table, place)
    if default is MISSING:
        raise KeyError(key)
    return default


def store(table: Any, key: object, value: object) -> None:
    key, key_hash = _with_hash(key)
    place = _locate(table, key, key_hash)
    if place is None:
        table_append(table, key, key_hash, value)
    else:
        table_overwrite(table, place, value)


def set_default(table: Any, key: object, default: object) -> Any:
    key, key_hash = _with_hash(key)
    place = _locate(table, key, key_hash)
    if place is not None:
        return table_read(table, place)
    table_append(table, key, key_hash, default)
    return default


def take(table: Any, key: object, default: Any = MISSING) -> Any:
    key, key_hash = _with_hash(key)
    place = _locate(table, key, key_hash)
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
    key, key_hash = _with_hash(key)
    place = _locate(table, key, key_hash)
    if place is None:
        raise KeyError(key)
    value = table_read(table, place)
    table_append(table, table_remove(table, place), key_hash, value)
