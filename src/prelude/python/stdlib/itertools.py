"""Iterator building blocks.

Those that call back or draw on an iterator are classes, so that arguments are checked at the call
and an exception passes through without ending them.
"""

from __future__ import annotations

from _native import alias, get_own, same_or_equal, set_own, unsupported
from runtime.sequences import to_count as _to_count
from runtime.sequences import to_index as _to_index
from runtime.versions import BATCHED_TAKES_STRICT, ITERTOOLS_HAS_BATCHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = [
    "accumulate", "chain", "combinations", "combinations_with_replacement", "compress", "count",
    "cycle", "dropwhile", "filterfalse", "groupby", "islice", "pairwise", "permutations",
    "product", "repeat", "starmap", "takewhile", "tee", "zip_longest",
]  # fmt: skip
__everypath_complete__ = True

_END: Any = object()


class _Iterator:
    __unmodelled__ = ("__setstate__",)

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if cls.__module__ != __name__ and (get_own(cls, "__init__") or get_own(cls, "__new__")):
            # CPython sets these up in `__new__`, and the model in `__init__`.
            unsupported(
                f"a subclass of {cls.__bases__[0].__name__} with a constructor is not modelled"
            )
        set_own(cls, "__unmodelled__", _Iterator.__unmodelled__)

    def __iter__(self) -> Any:
        return self


class count(_Iterator):
    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        for number in start, step:
            is_real = any(hasattr(number, name) for name in ("__index__", "__int__", "__float__"))
            if not is_real and not isinstance(number, complex):
                raise TypeError("a number is required")
        self._next = start + 0 if isinstance(start, bool) and step == 1 else start
        self._step = step

    def __next__(self) -> Any:
        current, self._next = self._next, self._next + self._step
        return current

    def __repr__(self) -> str:
        is_usual = isinstance(self._step, int) and self._step == 1
        return f"{type(self).__name__}({self._next!r}{'' if is_usual else f', {self._step!r}'})"


class cycle(_Iterator):
    def __init__(self, iterable: Iterable[Any], /) -> None:
        self._source: Iterator[Any] | None = iter(iterable)
        self._seen: list[Any] = []
        self._at = -1

    def __next__(self) -> Any:
        if self._source is not None:
            if (item := next(self._source, _END)) is not _END:
                self._seen.append(item)
                return item
            self._source = None
        if not self._seen:
            raise StopIteration
        self._at = (self._at + 1) % len(self._seen)
        return self._seen[self._at]


class repeat(_Iterator):
    def __init__(self, object: Any, times: Any = _END) -> None:
        self._item = object
        self._left = None if times is _END else max(_to_count(times), 0)

    def __next__(self) -> Any:
        if self._left is not None:
            if self._left <= 0:
                raise StopIteration
            self._left -= 1
        return self._item

    def __length_hint__(self) -> int:
        if self._left is None:
            raise TypeError("len() of unsized object")
        return self._left

    def __repr__(self) -> str:
        times = "" if self._left is None else f", {self._left}"
        return f"{type(self).__name__}({self._item!r}{times})"


class accumulate(_Iterator):
    def __init__(self, iterable: Iterable[Any], func: Any = None, *, initial: Any = None) -> None:
        self._source = iter(iterable)
        self._combine = func
        self._initial = initial
        self._total = _END

    def __next__(self) -> Any:
        if self._total is _END:
            self._total = next(self._source) if self._initial is None else self._initial
        elif self._combine is None:
            self._total = self._total + next(self._source)
        else:
            self._total = self._combine(self._total, next(self._source))
        return self._total


class chain(_Iterator):
    def __init__(self, *iterables: Iterable[Any]) -> None:
        self._iterables: Iterator[Iterable[Any]] = iter(iterables)
        self._current: Iterator[Any] = iter(())

    def __class_getitem__(cls, key: object) -> Any:
        return alias(cls, key)

    @classmethod
    def from_iterable(cls, iterables: Iterable[Iterable[Any]], /) -> chain:
        joined = cls.__new__(cls)
        chain.__init__(joined)
        joined._iterables = iter(iterables)
        return joined

    def __next__(self) -> Any:
        while (item := next(self._current, _END)) is _END:
            iterables = self._iterables
            self._iterables = self._current = iter(())  # a failure here ends it for good
            self._current = iter(next(iterables))
            self._iterables = iterables
        return item


class compress(_Iterator):
    def __init__(self, data: Iterable[Any], selectors: Iterable[Any]) -> None:
        self._source = iter(data)
        self._selectors = iter(selectors)

    def __next__(self) -> Any:
        while True:
            item = next(self._source)
            if next(self._selectors):
                return item


class dropwhile(_Iterator):
    def __init__(self, predicate: Callable[[Any], Any], iterable: Iterable[Any], /) -> None:
        self._drops = predicate
        self._source = iter(iterable)
        self._has_started = False

    def __next__(self) -> Any:
        item = next(self._source)
        while not self._has_started and self._drops(item):
            item = next(self._source)
        self._has_started = True
        return item


class takewhile(_Iterator):
    def __init__(self, predicate: Callable[[Any], Any], iterable: Iterable[Any], /) -> None:
        self._keeps = predicate
        self._source = iter(iterable)

    def __next__(self) -> Any:
        item = next(self._source)
        if self._keeps(item):
            return item
        self._source = iter(())
        raise StopIteration


class filterfalse(_Iterator):
    def __init__(self, predicate: Callable[[Any], Any] | None, iterable: Iterable[Any], /) -> None:
        self._drops = predicate
        self._source = iter(iterable)

    def __next__(self) -> Any:
        while True:
            item = next(self._source)
            if not (item if self._drops is None else self._drops(item)):
                return item


class groupby(_Iterator):
    def __init__(self, iterable: Iterable[Any], key: Callable[[Any], Any] | None = None) -> None:
        self._source = iter(iterable)
        self._key = key
        self._ahead: tuple[Any, Any] | None = None  # an item that was drawn, after its key
        self._latest: _grouper | None = None  # earlier groups give nothing more
        self._group_key = _END

    def _peek(self) -> tuple[Any, Any]:
        if self._ahead is None:
            item = next(self._source)
            self._ahead = (item if self._key is None else self._key(item), item)
        return self._ahead

    def __next__(self) -> tuple[Any, _grouper]:
        self._latest = None
        key, _ = self._peek()
        while self._group_key is not _END and same_or_equal(self._group_key, key):
            self._ahead = None
            key, _ = self._peek()
        self._group_key = key
        self._latest = _grouper(self)
        return key, self._latest


class _grouper(_Iterator):
    def __init__(self, groups: groupby) -> None:
        self._groups = groups

    def __next__(self) -> Any:
        groups = self._groups
        if groups._latest is self:
            key, item = groups._peek()
            if same_or_equal(groups._group_key, key):
                groups._ahead = None
                return item
        raise StopIteration


def _islice_bound(bound: Any, otherwise: Any, lowest: int) -> Any:
    if bound is None:
        return otherwise
    if hasattr(bound, "__index__") and lowest <= (number := _to_index(bound)) < 2**63:
        return number
    raise ValueError(f"Arguments for islice() must be None or an integer: {lowest} <= x <= maxsize")


class islice(_Iterator):
    def __init__(self, iterable: Iterable[Any], /, *bounds: Any) -> None:
        wanted = slice(*bounds)
        self._stop = _islice_bound(wanted.stop, None, 0)
        self._next = _islice_bound(wanted.start, 0, 0)
        self._step = _islice_bound(wanted.step, 1, 1)
        self._source = iter(iterable)
        self._taken = 0

    def __next__(self) -> Any:
        source, self._source = self._source, iter(())  # any exception ends it for good
        while self._taken < self._next:
            next(source)
            self._taken += 1
        if self._stop is not None and self._taken >= self._stop:
            raise StopIteration
        item = next(source)
        self._source = source
        self._taken += 1
        self._next += self._step
        if self._stop is not None:
            self._next = min(self._next, self._stop)
        return item


class pairwise(_Iterator):
    def __init__(self, iterable: Iterable[Any], /) -> None:
        self._source = iter(iterable)
        self._previous = _END

    def __next__(self) -> tuple[Any, Any]:
        source, self._source = self._source, iter(())  # any exception ends it for good
        first = next(source) if self._previous is _END else self._previous
        self._previous = next(source)
        self._source = source
        return first, self._previous


class starmap(_Iterator):
    def __init__(self, function: Callable[..., Any], iterable: Iterable[Any], /) -> None:
        self._function = function
        self._source = iter(iterable)

    def __next__(self) -> Any:
        return self._function(*next(self._source))


class _Drawn:
    """What the copies of a `tee` share."""

    def __init__(self, source: Iterator[Any]) -> None:
        self._source: Iterator[Any] | None = source
        self.items: list[Any] = []

    def draw(self) -> None:
        source, self._source = self._source, None
        if source is None:
            raise RuntimeError("cannot re-enter the tee iterator")
        try:
            self.items.append(next(source))
        finally:
            self._source = source


class _tee(_Iterator):
    def __init__(self, iterable: Iterable[Any], /) -> None:
        source = iter(iterable)
        self._shared: _Drawn = source._shared if isinstance(source, _tee) else _Drawn(source)
        self._at: int = source._at if isinstance(source, _tee) else 0

    def __copy__(self) -> _tee:
        return _tee(self)

    def __next__(self) -> Any:
        if self._at == len(self._shared.items):
            self._shared.draw()
        self._at += 1
        return self._shared.items[self._at - 1]


def tee(iterable: Iterable[Any], n: Any = 2, /) -> tuple[Iterator[Any], ...]:
    copies = _to_count(n)
    if copies < 0:
        raise ValueError("n must be >= 0")
    if copies == 0:
        return ()
    source = iter(iterable)
    first = source if isinstance(source, _tee) else _tee(source)
    return (first, *[first.__copy__() for _ in range(copies - 1)])


class zip_longest(_Iterator):
    def __init__(self, *iterables: Iterable[Any], fillvalue: Any = None) -> None:
        self._sources: list[Iterator[Any] | None] = [iter(each) for each in iterables]
        self._active = len(iterables)
        self._filler = fillvalue

    def __next__(self) -> tuple[Any, ...]:
        if self._active == 0:
            raise StopIteration
        row = []
        for at, source in enumerate(self._sources):
            item = self._filler if source is None else next(source, _END)
            if item is _END:
                self._sources[at] = None
                self._active -= 1
                if self._active == 0:
                    raise StopIteration
                item = self._filler
            row.append(item)
        return tuple(row)


def _non_negative(name: str, value: Any) -> int:
    number = _to_count(value)
    if number < 0:
        raise ValueError(f"{name} must be non-negative")
    return number


class _Rows(_Iterator):
    """It has drawn all its items at the start, so a generator can do its work."""

    _rows: Iterator[tuple[Any, ...]]

    def __next__(self) -> tuple[Any, ...]:
        return next(self._rows)


class product(_Rows):
    def __init__(self, *iterables: Iterable[Any], repeat: Any = 1) -> None:
        times = _non_negative("repeat", repeat)
        self._rows = _product([tuple(each) for each in iterables] * times if times else [])


def _product(pools: list[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    if not all(pools):
        return
    picks = [0 for _ in pools]
    row = [pool[0] for pool in pools]
    while True:
        yield tuple(row)
        for at in reversed(range(len(picks))):  # count up like an odometer
            picks[at] = picks[at] + 1 if picks[at] + 1 < len(pools[at]) else 0
            row[at] = pools[at][picks[at]]
            if picks[at]:
                break
        else:
            return


def _selections(pool: tuple[Any, ...], size: int, gap: int) -> Iterator[tuple[Any, ...]]:
    """The items at each `size` places that rise by at least `gap`, in lexicographic order."""
    if size > 0 and gap * (size - 1) >= len(pool):
        return
    picks = [gap * at for at in range(size)]
    while True:
        yield tuple([pool[pick] for pick in picks])
        at = len(picks) - 1
        while at >= 0 and picks[at] + gap * (size - 1 - at) == len(pool) - 1:
            at -= 1
        if at < 0:
            return
        picks[at:] = [picks[at] + 1 + gap * ahead for ahead in range(size - at)]


class combinations(_Rows):
    def __init__(self, iterable: Iterable[Any], r: Any) -> None:
        size = _to_count(r)
        self._rows = _selections(tuple(iterable), _non_negative("r", size), 1)


class combinations_with_replacement(_Rows):
    def __init__(self, iterable: Iterable[Any], r: Any) -> None:
        size = _to_count(r)
        self._rows = _selections(tuple(iterable), _non_negative("r", size), 0)


class permutations(_Rows):
    def __init__(self, iterable: Iterable[Any], r: Any = None) -> None:
        pool = tuple(iterable)
        if r is not None and not isinstance(r, int):
            raise TypeError("Expected int as r")
        self._rows = _arrangements((), pool, len(pool) if r is None else _non_negative("r", r))


def _arrangements(
    chosen: tuple[Any, ...], rest: tuple[Any, ...], more: int
) -> Iterator[tuple[Any, ...]]:
    if more == 0:
        yield chosen
    elif more <= len(rest):
        for at, item in enumerate(rest):
            yield from _arrangements((*chosen, item), rest[:at] + rest[at + 1 :], more - 1)


if ITERTOOLS_HAS_BATCHED:
    __all__ += ["batched"]

    class batched(_Iterator):
        def __init__(self, iterable: Iterable[Any], n: Any, **options: Any) -> None:
            if options and (not BATCHED_TAKES_STRICT or list(options) != ["strict"]):
                raise TypeError("batched() got an unexpected keyword argument")
            self._size = _to_count(n)
            if self._size < 1:
                raise ValueError("n must be at least one")
            self._is_strict = bool(options.get("strict"))
            self._source = iter(iterable)

        def __next__(self) -> tuple[Any, ...]:
            source, self._source = self._source, iter(())  # any exception ends it for good
            batch = tuple(islice(source, self._size))
            if not batch:
                raise StopIteration
            if self._is_strict and len(batch) < self._size:
                raise ValueError("batched(): incomplete batch")
            self._source = source
            return batch
