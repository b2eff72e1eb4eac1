"""`hasattr`, where Python code must run to tell."""

from __future__ import annotations


def hasattr(holder: object, name: str, /) -> bool:
    try:
        getattr(holder, name)
    except AttributeError:
        return False
    return True
