"""What `*` and `**` do in displays, calls and assignments."""

from __future__ import annotations

from _native import as_str, extend_list, is_sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def to_tuple(items: list[Any]) -> tuple[Any, ...]:
    return tuple(items)


extend = extend_list


def add_all(items: set[Any], more: Any) -> None:
    items.update(more)


def update(entries: dict[Any, Any], mapping: Any) -> None:
    if not hasattr(mapping, "keys"):
        raise TypeError(f"'{type(mapping).__name__}' object is not a mapping")
    entries.update(mapping)


def add_keyword(keywords: dict[str, Any], name: str, value: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("keywords must be strings")
    if name in keywords:
        raise TypeError(f"got multiple values for keyword argument '{name}'")
    keywords[as_str(name)] = value


def add_keywords(keywords: dict[str, Any], mapping: Any) -> None:
    if type(mapping) is dict and not mapping:
        return
    if not hasattr(mapping, "keys"):
        raise TypeError(f"argument after ** must be a mapping, not {type(mapping).__name__}")
    if type(mapping) is not dict and isinstance(mapping, dict):
        mapping = dict(mapping)  # which passes over the methods of most subclasses
    names = mapping.keys()
    for name in names:
        add_keyword(keywords, name, mapping[name])


def unpack(iterable: Any, before: int, after: int) -> list[Any]:
    """One value for each target. The starred one has `before` ahead of it and `after` behind."""
    items = list(iterable if is_sequence(iterable) else iter(iterable))
    end = len(items) - after
    if end < before:
        expected = f"expected at least {before + after}, got {len(items)}"
        raise ValueError(f"not enough values to unpack ({expected})")
    values = [items[i] for i in range(before)]
    values.append(items[before:end])
    for i in range(after):
        values.append(items[end + i])
    return values
