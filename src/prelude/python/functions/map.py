"""The class `map`. It is no generator, since a `StopIteration` from its function must end it."""

from __future__ import annotations

from _native import unsupported
from runtime.versions import MAP_TAKES_STRICT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class map:
    __module__ = "builtins"
    __unmodelled__ = ()

    def __init__(
        self, function: Callable[..., Any], /, *iterables: Iterable[Any], **keywords: Any
    ) -> None:
        if keywords and (not MAP_TAKES_STRICT or list(keywords) != ["strict"]):
            raise TypeError("map() does not take these keyword arguments")
        if not iterables:
            raise TypeError("map() must have at least two arguments.")
        self._function = function
        self._first = iter(iterables[0])
        self._others = [iter(each) for each in iterables[1:]]
        self._rows = (
            zip(self._first, *self._others, strict=True) if keywords.get("strict") else None
        )

    def __iter__(self) -> map:
        return self

    def __reduce__(self) -> Any:
        if self._rows is not None:
            unsupported("copying a strict map is not modelled")
        return type(self), (self._function, self._first, *self._others)

    def __next__(self) -> Any:
        if self._rows is not None:
            return self._function(*next(self._rows))
        if self._others:
            return self._function(next(self._first), *[next(each) for each in self._others])
        return self._function(next(self._first))
