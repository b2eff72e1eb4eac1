"""Makes a `tuple` of an iterable that is no built-in sequence."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def construct(iterable: Iterable[Any] = (), /) -> tuple[Any, ...]:
    return tuple(list(iterable))  # noqa: C414
