"""The class `map`. It is no generator, since a `StopIteration` from its function must end it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class map:
    __module__ = "builtins"
    __unmodelled__ = ()

    def __init__(self, function: Callable[..., Any], /, *iterables: Iterable[Any]) -> None:
        if not iterables:
            raise TypeError("map() must have at least two arguments.")
        self._function = function
        self._first = iter(iterables[0])
        self._others = [iter(each) for each in iterables[1:]]

    def __iter__(self) -> map:
        return self

    def __next__(self) -> Any:
        if self._others:
            return self._function(next(self._first), *[next(each) for each in self._others])
        return self._function(next(self._first))
