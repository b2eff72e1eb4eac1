"""What `collections` has in C."""

from __future__ import annotations

from _native import bind, item_of_tuple
from stdlib._collections._default_dict import defaultdict
from stdlib._collections._deque import deque
from stdlib._collections._ordered_dict import OrderedDict

__all__ = ["OrderedDict", "defaultdict", "deque"]
__everypath_complete__ = True  # `collections` does without the rest


def _tuplegetter(index: int, doc: object, /) -> property:
    """A field of a named tuple. Reading it runs no Python code."""
    return property(bind(item_of_tuple, index), doc=doc)  # type: ignore[arg-type]
