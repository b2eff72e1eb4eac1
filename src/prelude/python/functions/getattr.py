"""`getattr` with a default, where Python code must run to tell."""

from __future__ import annotations

from runtime.special import attribute_or


def getattr(holder: object, name: str, default: object, /) -> object:
    return attribute_or(holder, name, default)
