"""`getattr` with a symbolic name, or with a default where Python code must run to tell."""

from __future__ import annotations

from _native import is_symbolic_name
from runtime.special import attribute_or


def getattr(holder: object, name: str, /, *default: object) -> object:
    if not is_symbolic_name(name):
        return attribute_or(holder, name, default[0])
    from runtime.symbolic_names import get

    try:
        return get(holder, name)
    except AttributeError:
        if not default:
            raise
    return default[0]
