"""Binary heaps in lists, with CPython's comparisons and so its layout."""

from __future__ import annotations

from _native import payload, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_END = object()


def _as_list(function: str, heap: object) -> Any:
    """CPython passes over the methods of a subclass."""
    if not isinstance(heap, list):
        raise TypeError(f"{function}() argument 1 must be list, not {type_name(heap)}")
    return payload(heap)


def _rise(heap: list[Any], at: int, top: int) -> None:
    while at > top:
        parent = (at - 1) // 2
        if not heap[at] < heap[parent]:
            return
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


def _settle(heap: list[Any], top: int) -> None:
    """Moves an item down to a leaf along the lesser children, and from there up to its place."""
    size = len(heap)
    at = top
    while (child := 2 * at + 1) < size:
        if child + 1 < size and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child] = heap[child], heap[at]
        at = child
    _rise(heap, at, top)


def heappush(heap: list[Any], item: Any, /) -> None:
    heap = _as_list("heappush", heap)
    heap.append(item)
    _rise(heap, len(heap) - 1, 0)


def heappop(heap: list[Any], /) -> Any:
    heap = _as_list("heappop", heap)
    if not heap:
        raise IndexError("index out of range")
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heapreplace(heap: list[Any], item: Any, /) -> Any:
    heap = _as_list("heapreplace", heap)
    if not heap:
        raise IndexError("index out of range")
    least, heap[0] = heap[0], item
    _settle(heap, 0)
    return least


def heappushpop(heap: list[Any], item: Any, /) -> Any:
    heap = _as_list("heappushpop", heap)
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(heap: list[Any], /) -> None:
    heap = _as_list("heapify", heap)
    for top in range(len(heap) // 2 - 1, -1, -1):
        _settle(heap, top)


class _Rising:
    """An entry of a heap that has its least `rank` on top."""

    def __init__(self, rank: tuple[Any, int], item: Any) -> None:
        self.rank = rank
        self.item = item

    def __lt__(self, other: _Rising) -> bool:
        return self.rank < other.rank


class _Falling(_Rising):
    def __lt__(self, other: _Rising) -> bool:
        return other.rank < self.rank


def merge(*iterables: Iterable[Any], key: Any = None, reverse: Any = False) -> Iterator[Any]:
    def entry(item: Any, source: int) -> _Rising:
        rank = item if key is None else key(item)
        return _Falling((rank, -source), item) if reverse else _Rising((rank, source), item)

    sources = []
    heads = []
    for iterable in iterables:
        sources.append(iter(iterable))
        if (item := next(sources[-1], _END)) is not _END:
            heads.append(entry(item, len(sources) - 1))
    heapify(heads)
    while len(heads) > 1:
        source = abs(heads[0].rank[1])
        yield heads[0].item
        if (item := next(sources[source], _END)) is _END:
            heappop(heads)
        else:
            heapreplace(heads, entry(item, source))
    for head in heads:
        yield head.item
        yield from sources[abs(head.rank[1])]


def _best(n: int, iterable: Any, key: Any, largest: bool) -> list[Any]:
    if n == 1:
        best = (max if largest else min)(iter(iterable), key=key, default=_END)
        return [] if best is _END else [best]
    if hasattr(iterable, "__len__") and n >= len(iterable):
        return sorted(iterable, key=key, reverse=largest)[:n]
    entry, sign = (_Rising, -1) if largest else (_Falling, 1)
    source = iter(iterable)
    kept = [
        entry((item if key is None else key(item), sign * order), item)
        for order, item in zip(range(n), source, strict=False)
    ]
    if not kept:
        return []
    heapify(kept)  # the worst is on top
    for order, item in enumerate(source, n):
        rank = item if key is None else key(item)
        if kept[0].rank[0] < rank if largest else rank < kept[0].rank[0]:
            heapreplace(kept, entry((rank, sign * order), item))
    return [each.item for each in sorted(kept, key=lambda each: each.rank, reverse=largest)]


def nsmallest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    return _best(n, iterable, key, largest=False)


def nlargest(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
    return _best(n, iterable, key, largest=True)
