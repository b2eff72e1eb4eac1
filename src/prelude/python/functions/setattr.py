"""`setattr`, where Python code may run."""

from __future__ import annotations

from _native import special


def setattr(holder: object, name: str, value: object, /) -> None:
    special(holder, "__setattr__")(name, value)
