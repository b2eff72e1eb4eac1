"""`vars`."""

from __future__ import annotations

from _native import unsupported


def vars(*holders: object) -> object:
    if not holders:
        unsupported("vars() without an argument is not modelled")
    if len(holders) > 1:
        raise TypeError(f"vars expected at most 1 argument, got {len(holders)}")
    if not hasattr(holders[0], "__dict__"):
        raise TypeError("vars() argument must have __dict__ attribute")
    return holders[0].__dict__
