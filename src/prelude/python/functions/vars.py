"""`vars`."""

from __future__ import annotations


def vars(*holders: object) -> object:
    if not holders:
        return locals()
    if len(holders) > 1:
        raise TypeError(f"vars expected at most 1 argument, got {len(holders)}")
    if not hasattr(holders[0], "__dict__"):
        raise TypeError("vars() argument must have __dict__ attribute")
    return holders[0].__dict__
