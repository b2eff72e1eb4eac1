"""`collections.deque`, on a list so that its length may be symbolic."""

from __future__ import annotations

from _native import alias, enter_repr, identity, is_sequence, leave_repr, unsupported
from runtime.patterns import SEQUENCE
from runtime.sequences import to_count, to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


class deque:
    """Its own names are private, so that those of a subclass cannot clash with them."""

    __module__ = "collections"
    __everypath_pattern_flag__ = SEQUENCE
    __unmodelled__ = ("__sizeof__",)
    __slots__ = ("__changes", "__items", "__maxlen", "__weakref__")
    __hash__ = None  # type: ignore[assignment]

    __items: list[Any]
    __maxlen: int | None
    __changes: int

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        self = object.__new__(cls)
        self.__items, self.__maxlen, self.__changes = [], None, 0
        return self

    def __init__(self, iterable: Iterable[Any] = (), maxlen: Any = None) -> None:
        if maxlen is not None and not isinstance(maxlen, int):
            raise TypeError("an integer is required")
        if maxlen is not None and to_count(maxlen) < 0:
            raise ValueError("maxlen must be non-negative")
        self.__maxlen = None if maxlen is None else to_count(maxlen)
        deque.clear(self)
        deque.extend(self, iterable)

    def __class_getitem__(cls, item: Any) -> Any:
        return alias(cls, item)

    @property
    def maxlen(self) -> int | None:
        return self.__maxlen

    def __replace(self, items: list[Any]) -> None:
        """Keeps as many of the last items as fit."""
        self.__items = (
            items if self.__maxlen is None else items[max(len(items) - self.__maxlen, 0) :]
        )
        self.__changes += 1

    def append(self, item: Any, /) -> None:
        self.__items.append(item)
        self.__changes += 1
        if self.__maxlen is not None and len(self.__items) > self.__maxlen:
            del self.__items[0]

    def appendleft(self, item: Any, /) -> None:
        self.__items.insert(0, item)
        self.__changes += 1
        if self.__maxlen is not None and len(self.__items) > self.__maxlen:
            self.__items.pop()

    def pop(self) -> Any:
        if not self.__items:
            raise IndexError("pop from an empty deque")
        self.__changes += 1
        return self.__items.pop()

    def popleft(self) -> Any:
        if not self.__items:
            raise IndexError("pop from an empty deque")
        self.__changes += 1
        return self.__items.pop(0)

    def extend(self, iterable: Any, /) -> None:
        items = list(self.__items) if iterable is self else iterable
        if self.__maxlen is None and is_sequence(items):
            self.__items += items
            self.__changes += len(items)
            return
        for item in items:
            deque.append(self, item)

    def extendleft(self, iterable: Iterable[Any], /) -> None:
        for item in list(self.__items) if iterable is self else iterable:
            deque.appendleft(self, item)

    def insert(self, index: Any, item: Any, /) -> None:
        at = to_count(index)
        if len(self.__items) == self.__maxlen:
            raise IndexError("deque already at its maximum size")
        self.__items.insert(at, item)
        self.__changes += 1

    def remove(self, item: Any, /) -> None:
        changes = self.__changes
        at = self.__find(item, ())
        self.__check_unchanged(changes, IndexError)
        if at is None:
            raise ValueError(f"{item!r} is not in deque")
        del self.__items[at]
        self.__changes += 1

    def clear(self) -> None:
        if self.__items:
            self.__replace([])

    def rotate(self, steps: Any = 1, /) -> None:
        count = to_count(steps)
        if len(self.__items) > 1:
            cut = -count % len(self.__items)
            self.__replace(self.__items[cut:] + self.__items[:cut])

    def reverse(self) -> None:
        self.__items.reverse()  # which no iterator takes for a change

    def count(self, item: Any, /) -> int:
        changes = self.__changes
        found = self.__items.count(item)
        self.__check_unchanged(changes, RuntimeError)
        return found

    def index(self, item: Any, /, *bounds: Any) -> int:
        changes = self.__changes
        at = self.__find(item, bounds)
        self.__check_search(changes, at is not None)
        if at is None:
            raise ValueError(f"{item!r} is not in deque")
        return at

    def __find(self, item: Any, bounds: tuple[Any, ...]) -> int | None:
        try:
            return self.__items.index(item, *bounds)
        except ValueError:
            return None

    def __check_unchanged(self, changes: int, error: type[Exception]) -> None:
        if self.__changes != changes:
            raise error("deque mutated during iteration")

    def __check_search(self, changes: int, has_found: bool) -> None:
        """CPython looks for a change after each item that is not the one sought."""
        if self.__changes != changes and has_found:
            unsupported("an __eq__ that changes the deque being searched is not modelled")
        self.__check_unchanged(changes, RuntimeError)

    def copy(self) -> Any:
        return (
            type(self)(self.__items) if self.__maxlen is None else type(self)(self, self.__maxlen)
        )

    __copy__ = copy

    def __reduce__(self) -> Any:
        arguments = () if self.__maxlen is None else ((), self.__maxlen)
        return type(self), arguments, self.__getstate__(), iter(self)

    def __deepcopy__(self, memo: dict[Any, Any]) -> Any:
        """As `__reduce__` has it, but with no loop over a symbolic length."""
        from copy import _reconstruct, deepcopy  # type: ignore[attr-defined]

        if type(self) is not deque:
            return _reconstruct(self, memo, *self.__reduce_ex__(4))
        twin = memo[identity(self)] = deque((), self.__maxlen)
        twin.extend(deepcopy(self.__items, memo))
        return twin

    def __place(self, index: Any) -> int:
        if type(index) is not int and not hasattr(type(index), "__index__"):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        at = to_index(index)
        if (at < -len(self.__items)) | (at >= len(self.__items)):
            raise IndexError("deque index out of range")
        return at

    def __getitem__(self, index: Any, /) -> Any:
        return self.__items[self.__place(index)]

    def __setitem__(self, index: Any, item: Any, /) -> None:
        self.__items[self.__place(index)] = item

    def __delitem__(self, index: Any, /) -> None:
        del self.__items[self.__place(index)]
        self.__changes += 1

    def __len__(self) -> int:
        return len(self.__items)

    def __contains__(self, item: object, /) -> bool:
        changes = self.__changes
        has_found = item in self.__items
        self.__check_search(changes, has_found)
        return has_found

    def __walk(self, changes: int, places: range) -> Iterator[Any]:
        for at in places:
            if self.__changes != changes:
                break
            yield self.__items[at]
        # Only an iteration from the left looks for changes after its last item.
        else:
            if self.__changes == changes or places.step < 0:
                return
        raise RuntimeError("deque mutated during iteration")

    def __iter__(self) -> Iterator[Any]:
        return self.__walk(self.__changes, range(len(self.__items)))

    def __reversed__(self) -> Iterator[Any]:
        return self.__walk(self.__changes, range(len(self.__items) - 1, -1, -1))

    def __eq__(self, other: object, /) -> Any:
        return self.__items == other.__items if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: object, /) -> Any:
        return self.__items < other.__items if isinstance(other, deque) else NotImplemented

    def __le__(self, other: object, /) -> Any:
        return self.__items <= other.__items if isinstance(other, deque) else NotImplemented

    def __gt__(self, other: object, /) -> Any:
        return self.__items > other.__items if isinstance(other, deque) else NotImplemented

    def __ge__(self, other: object, /) -> Any:
        return self.__items >= other.__items if isinstance(other, deque) else NotImplemented

    def __add__(self, other: object, /) -> Any:
        if not isinstance(other, deque):
            return NotImplemented
        return deque.__iadd__(deque.copy(self), other)

    def __iadd__(self, other: Iterable[Any], /) -> Any:  # type: ignore[misc]
        deque.extend(self, other)
        return self

    def __mul__(self, times: Any, /) -> Any:
        if not hasattr(type(times), "__index__"):
            return NotImplemented
        return deque.__imul__(deque.copy(self), times)

    __rmul__ = __mul__

    def __imul__(self, times: Any, /) -> Any:
        count = to_count(times)
        if self.__items and count != 1:
            self.__replace(self.__items * count)
        return self

    def __repr__(self) -> str:
        if not enter_repr(self):
            return "[...]"
        try:
            bound = "" if self.__maxlen is None else f", maxlen={self.__maxlen}"
            return f"{type(self).__name__}({self.__items!r}{bound})"
        finally:
            leave_repr()
