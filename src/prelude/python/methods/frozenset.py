"""The methods of `frozenset`."""

from __future__ import annotations

from methods.set import (
    difference,
    fill,
    intersection,
    isdisjoint,
    issubset,
    issuperset,
    symmetric_difference,
    union,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "construct",
    "copy",
    "difference",
    "intersection",
    "isdisjoint",
    "issubset",
    "issuperset",
    "symmetric_difference",
    "union",
]


def construct(source: Iterable[Any] = (), /) -> Any:
    return source if type(source) is frozenset else fill(frozenset(), source)


def copy(self: frozenset[Any], /) -> frozenset[Any]:
    return self
