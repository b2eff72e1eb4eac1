"""`issubclass`, where Python code must run to tell."""

from __future__ import annotations

from runtime.subtyping import is_subclass


def issubclass(cls: object, classes: object, /) -> bool:
    return is_subclass(cls, classes)
