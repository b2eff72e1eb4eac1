"""Built-in iterators over iterables that run Python code. They bear CPython's names.

They call `next`, since a `for` loop would ask an iterator for its `__iter__` a second time.
"""

from __future__ import annotations

from _native import same_or_equal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_END = object()
_ENUMERATE: Any = enumerate
_REVERSED: Any = reversed
_ZIP: Any = zip


class Iterator:
    __unmodelled__: tuple[str, ...] = ("__length_hint__", "__setstate__", "__class_getitem__")

    def __iter__(self) -> Any:
        return self


class callable_iterator:
    __module__ = "builtins"
    __unmodelled__ = ()

    def __init__(self, produce: Callable[[], Any], sentinel: Any) -> None:
        self._produce: Callable[[], Any] | None = produce
        self._sentinel = sentinel

    __iter__ = Iterator.__iter__

    def __next__(self) -> Any:
        if self._produce is not None:
            try:
                item = self._produce()
                if not same_or_equal(self._sentinel, item):
                    return item
            except StopIteration:
                pass
            self._produce = None
        raise StopIteration

    def __reduce__(self) -> Any:
        return iter, ((),) if self._produce is None else (self._produce, self._sentinel)


class iterator(Iterator):
    """Over an object that has only `__getitem__`."""

    __module__ = "builtins"
    __unmodelled__ = ()

    def __init__(self, sequence: Any) -> None:
        self._sequence = sequence
        self._at = 0

    def __next__(self) -> Any:
        if self._sequence is not _END:
            try:
                item = self._sequence[self._at]
            except (IndexError, StopIteration):
                self._sequence = _END
            else:
                self._at += 1
                return item
        raise StopIteration

    def __length_hint__(self) -> Any:
        if self._sequence is _END:
            return 0
        if not hasattr(type(self._sequence), "__len__"):
            return NotImplemented
        return max(len(self._sequence) - self._at, 0)

    def __reduce__(self) -> Any:
        return (iter, ((),)) if self._sequence is _END else (iter, (self._sequence,), self._at)

    def __setstate__(self, state: int, /) -> None:
        self._at = max(state, 0)


class enumerate(Iterator):
    __everypath_stands_for__ = _ENUMERATE
    __unmodelled__ = ()

    def __init__(self, iterable: Iterable[Any], start: int) -> None:
        self._source = iter(iterable)
        self._number = start

    def __next__(self) -> tuple[int, Any]:
        item = next(self._source)
        self._number += 1
        return self._number - 1, item

    def __reduce__(self) -> Any:
        return _ENUMERATE, (self._source, self._number)


class reversed(Iterator):
    __everypath_stands_for__ = _REVERSED
    __unmodelled__ = ()

    def __init__(self, sequence: Any) -> None:
        self._sequence = sequence
        self._left = len(sequence)

    def __next__(self) -> Any:
        sequence, at = self._sequence, self._left - 1
        self._sequence, self._left = _END, 0  # any exception ends it for good
        if at < 0:
            raise StopIteration
        try:
            item = sequence[at]
        except IndexError:
            raise StopIteration from None
        self._sequence, self._left = sequence, at
        return item

    def __length_hint__(self) -> int:
        return self._left if self._left and len(self._sequence) >= self._left else 0

    def __reduce__(self) -> Any:
        if self._sequence is _END:
            return _REVERSED, ((),)
        return _REVERSED, (self._sequence,), self._left - 1

    def __setstate__(self, index: int, /) -> None:
        if self._sequence is not _END:
            self._left = max(min(index + 1, len(self._sequence)), 0)


class zip(Iterator):
    __everypath_stands_for__ = _ZIP
    __unmodelled__ = ()

    def __init__(self, iterables: tuple[Iterable[Any], ...], strict: bool) -> None:
        self._sources = [iter(each) for each in iterables]
        self._strict = strict

    def __next__(self) -> tuple[Any, ...]:
        row: list[Any] = []
        for source in self._sources:
            item = next(source, _END)
            if item is _END:
                if self._strict:
                    self._check_all_ended(len(row))
                raise StopIteration
            row.append(item)
        if not row:
            raise StopIteration
        return tuple(row)

    def __reduce__(self) -> Any:
        return (_ZIP, tuple(self._sources), True)[: 2 + self._strict]

    def __setstate__(self, strict: object, /) -> None:
        self._strict = bool(strict)

    def _check_all_ended(self, ended: int) -> None:
        if ended > 0:
            raise _uneven(ended, "shorter")
        for at in range(1, len(self._sources)):
            if next(self._sources[at], _END) is not _END:
                raise _uneven(at, "longer")


def _uneven(at: int, how: str) -> ValueError:
    others = "argument 1" if at == 1 else f"arguments 1-{at}"
    return ValueError(f"zip() argument {at + 1} is {how} than {others}")
