"""`reversed` of something that is no built-in sequence."""

from __future__ import annotations

from _native import definition, special, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def construct(sequence: Any, /) -> Any:
    kind = type(sequence)
    method = definition(kind, "__reversed__", NotImplemented)
    if method is not NotImplemented:
        if method is not None:
            return special(sequence, "__reversed__")()
    elif definition(kind, "__getitem__") is not None:
        from runtime.iterators import reversed as backwards

        return backwards(sequence)
    raise TypeError(f"'{type_name(sequence)}' object is not reversible")
