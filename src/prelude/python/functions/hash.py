"""`hash`, where Python code must run to tell."""

from __future__ import annotations

from _native import hash_of_tuple, overrides, payload, select, special


def hash(value: object, /) -> int:
    method = special(value, "__hash__")
    if method is None:
        raise TypeError(f"unhashable type: '{type(value).__name__}'")
    if isinstance(value, tuple) and not overrides(type(value), "__hash__"):
        return hash_of_tuple([hash(item) for item in payload(value)])
    result = payload(method())
    if not isinstance(result, int):
        raise TypeError("__hash__ method should return an integer")
    if -(2**63) <= result < 2**63:
        return int(select(result == -1, -2, result))
    return result.__hash__()
