"""`dir`."""

from __future__ import annotations

from _native import special, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def dir(*holders: object) -> list[Any]:
    if not holders:
        unsupported("dir() without an argument is not modelled")
    if len(holders) > 1:
        raise TypeError(f"dir expected at most 1 argument, got {len(holders)}")
    return sorted(special(holders[0], "__dir__")())
