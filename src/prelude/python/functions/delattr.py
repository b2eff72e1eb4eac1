"""`delattr`, where Python code may run."""

from __future__ import annotations

from _native import special


def delattr(holder: object, name: str, /) -> None:
    special(holder, "__delattr__")(name)
