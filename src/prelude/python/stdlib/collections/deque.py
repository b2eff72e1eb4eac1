"""`collections.deque`, on a list so that its length may be symbolic."""

from __future__ import annotations

from _native import alias, enter_repr, identity, is_sequence, leave_repr, unsupported
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def _walk(queue: deque, changes: int, places: range) -> Iterator[Any]:
    for at in places:
        if queue._changes != changes:
            break
        yield queue._items[at]
    # Only an iteration from the left looks for changes after its last item.
    else:
        if queue._changes == changes or places.step < 0:
            return
    raise RuntimeError("deque mutated during iteration")


class deque:
    __module__ = "collections"
    __unmodelled__ = ("__reduce__", "__sizeof__")
    __slots__ = ("_changes", "_items", "_maxlen")
    __hash__ = None  # type: ignore[assignment]

    _items: list[Any]
    _maxlen: int | None
    _changes: int

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        self = object.__new__(cls)
        self._items, self._maxlen, self._changes = [], None, 0
        return self

    def __init__(self, iterable: Iterable[Any] = (), maxlen: Any = None) -> None:
        if maxlen is not None and not isinstance(maxlen, int):
            raise TypeError("an integer is required")
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self._maxlen = None if maxlen is None else to_index(maxlen)
        deque.clear(self)
        deque.extend(self, iterable)

    def __class_getitem__(cls, item: Any) -> Any:
        return alias(cls, item)

    @property
    def maxlen(self) -> int | None:
        return self._maxlen

    def _replace(self, items: list[Any]) -> None:
        """Keeps as many of the last items as fit."""
        self._items = items if self._maxlen is None else items[max(len(items) - self._maxlen, 0) :]
        self._changes += 1

    def append(self, item: Any, /) -> None:
        self._items.append(item)
        self._changes += 1
        if self._maxlen is not None and len(self._items) > self._maxlen:
            del self._items[0]

    def appendleft(self, item: Any, /) -> None:
        self._items.insert(0, item)
        self._changes += 1
        if self._maxlen is not None and len(self._items) > self._maxlen:
            self._items.pop()

    def pop(self) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        self._changes += 1
        return self._items.pop()

    def popleft(self) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        self._changes += 1
        return self._items.pop(0)

    def extend(self, iterable: Any, /) -> None:
        items = list(self._items) if iterable is self else iterable
        if self._maxlen is None and is_sequence(items):
            self._items += items
            self._changes += len(items)
            return
        for item in items:
            deque.append(self, item)

    def extendleft(self, iterable: Iterable[Any], /) -> None:
        for item in list(self._items) if iterable is self else iterable:
            deque.appendleft(self, item)

    def insert(self, index: Any, item: Any, /) -> None:
        at = to_index(index)
        if len(self._items) == self._maxlen:
            raise IndexError("deque already at its maximum size")
        self._items.insert(at, item)
        self._changes += 1

    def remove(self, item: Any, /) -> None:
        del self._items[deque.index(self, item)]
        self._changes += 1

    def clear(self) -> None:
        if self._items:
            self._replace([])

    def rotate(self, steps: Any = 1, /) -> None:
        count = to_index(steps)
        if len(self._items) > 1:
            cut = -count % len(self._items)
            self._replace(self._items[cut:] + self._items[:cut])

    def reverse(self) -> None:
        self._replace(self._items[::-1])

    def count(self, item: Any, /) -> int:
        return self._items.count(item)

    def index(self, item: Any, /, *bounds: Any) -> int:
        try:
            return self._items.index(item, *bounds)
        except ValueError:
            raise ValueError(f"{item!r} is not in deque") from None

    def copy(self) -> Any:
        return type(self)(self._items) if self._maxlen is None else type(self)(self, self._maxlen)

    __copy__ = copy

    def __deepcopy__(self, memo: dict[Any, Any]) -> Any:
        from copy import deepcopy

        if type(self) is not deque:
            unsupported("copying a subclass of deque is not modelled")
        twin = memo[identity(self)] = deque((), self._maxlen)
        twin.extend(deepcopy(self._items, memo))
        return twin

    def _place(self, index: Any) -> int:
        if type(index) is not int and not hasattr(type(index), "__index__"):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        at = to_index(index)
        if (at < -len(self._items)) | (at >= len(self._items)):
            raise IndexError("deque index out of range")
        return at

    def __getitem__(self, index: Any, /) -> Any:
        return self._items[self._place(index)]

    def __setitem__(self, index: Any, item: Any, /) -> None:
        self._items[self._place(index)] = item

    def __delitem__(self, index: Any, /) -> None:
        del self._items[self._place(index)]
        self._changes += 1

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, item: object, /) -> bool:
        return item in self._items

    def __iter__(self) -> Iterator[Any]:
        return _walk(self, self._changes, range(len(self._items)))

    def __reversed__(self) -> Iterator[Any]:
        return _walk(self, self._changes, range(len(self._items) - 1, -1, -1))

    def __eq__(self, other: object, /) -> Any:
        return self._items == other._items if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: object, /) -> Any:
        return self._items < other._items if isinstance(other, deque) else NotImplemented

    def __le__(self, other: object, /) -> Any:
        return self._items <= other._items if isinstance(other, deque) else NotImplemented

    def __gt__(self, other: object, /) -> Any:
        return self._items > other._items if isinstance(other, deque) else NotImplemented

    def __ge__(self, other: object, /) -> Any:
        return self._items >= other._items if isinstance(other, deque) else NotImplemented

    def __add__(self, other: object, /) -> Any:
        if not isinstance(other, deque):
            return NotImplemented
        return deque.__iadd__(deque.copy(self), other)

    def __iadd__(self, other: Iterable[Any], /) -> Any:  # type: ignore[misc]
        deque.extend(self, other)
        return self

    def __mul__(self, times: Any, /) -> Any:
        return deque.__imul__(deque.copy(self), times)

    __rmul__ = __mul__

    def __imul__(self, times: Any, /) -> Any:
        self._replace(self._items * times)
        return self

    def __repr__(self) -> str:
        if not enter_repr(self):
            return "[...]"
        try:
            bound = "" if self._maxlen is None else f", maxlen={self._maxlen}"
            return f"{type(self).__name__}({self._items!r}{bound})"
        finally:
            leave_repr()
