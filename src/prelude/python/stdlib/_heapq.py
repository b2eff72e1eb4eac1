"""Binary heaps in lists, with CPython's comparisons and so its layout."""

from __future__ import annotations

from _native import payload, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# `heapq` has the rest in Python, heaps with their greatest item on top included.
__all__ = ["heapify", "heappop", "heappush", "heappushpop", "heapreplace"]
__everypath_complete__ = True


def _as_list(function: str, heap: object) -> Any:
    """CPython passes over the methods of a subclass."""
    if not isinstance(heap, list):
        raise TypeError(f"{function}() argument 1 must be list, not {type_name(heap)}")
    return payload(heap)


def _is_less(heap: list[Any], left: int, right: int) -> bool:
    size = len(heap)
    is_less = bool(heap[left] < heap[right])
    if len(heap) != size:
        raise RuntimeError("list changed size during iteration")
    return is_less


def _rise(heap: list[Any], at: int, top: int) -> None:
    while at > top:
        parent = (at - 1) // 2
        if not _is_less(heap, at, parent):
            return
        heap[at], heap[parent] = heap[parent], heap[at]
        at = parent


def _settle(heap: list[Any], top: int) -> None:
    """Moves an item down to a leaf along the lesser children, and from there up to its place."""
    size = len(heap)
    at = top
    while (child := 2 * at + 1) < size:
        if child + 1 < size and not _is_less(heap, child, child + 1):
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
