"""A weak set drops its dead items before it counts them. `_weakref` says why."""

from __future__ import annotations

from _weakref import _settle  # type: ignore[attr-defined]
from _weakrefset import WeakSet

from _native import table_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_count = WeakSet.__len__


def __len__(self: Any) -> int:
    _settle(table_keys(self.data))
    return _count(self)


WeakSet.__len__ = __len__  # type: ignore[method-assign]
