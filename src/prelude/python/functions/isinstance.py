"""`isinstance`, where Python code must run to tell."""

from __future__ import annotations

from runtime.subtyping import is_instance


def isinstance(value: object, classes: object, /) -> bool:
    return is_instance(value, classes)
