"""The class `filter`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class filter:
    __module__ = "builtins"
    __unmodelled__ = ()

    def __init__(self, keeps: Callable[[Any], Any] | None, iterable: Iterable[Any], /) -> None:
        self._keeps = keeps
        self._source = iter(iterable)

    def __iter__(self) -> filter:
        return self

    def __reduce__(self) -> Any:
        return type(self), (self._keeps, self._source)

    def __next__(self) -> Any:
        while True:
            item = next(self._source)
            if item if self._keeps is None else self._keeps(item):
                return item
