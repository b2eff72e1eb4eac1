"""What sequences hand over to when their items need Python code."""

from __future__ import annotations

from _native import as_count, is_sequence, same_or_equal, type_name
from runtime.versions import FLAGS_TAKE_ANY_OBJECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any


def to_index(value: Any) -> int:
    """`value` as a plain int, where CPython takes it for an index."""
    if type(value) is int:
        return value
    if isinstance(value, int):
        return int.__add__(0, value)
    if not hasattr(type(value), "__index__"):
        raise TypeError(f"'{type_name(value)}' object cannot be interpreted as an integer")
    number = value.__index__()
    if not isinstance(number, int):
        raise TypeError(f"__index__ returned non-int (type {type(number).__name__})")
    return to_index(number)


def to_count(value: Any) -> int:
    """The same, where CPython takes a C `ssize_t`."""
    return as_count(value if type(value) is int else to_index(value))


def to_c_int(value: Any) -> int:
    """The same, where CPython takes a C `int`."""
    number = to_index(value)
    if (number < -(2**31)) | (number >= 2**31):
        raise OverflowError("Python int too large to convert to C int")
    return number


def to_flag(value: Any) -> bool:
    """An argument such as `reverse`."""
    return bool(value) if FLAGS_TAKE_ANY_OBJECT else to_c_int(value) != 0


def listed(iterable: Iterable[Any]) -> list[Any]:
    """`list(iterable)`, where CPython does not ask the iterable for its length."""
    return list(iterable if is_sequence(iterable) else iter(iterable))


def contains(items: Iterable[object], wanted: object) -> bool:
    for item in items:  # noqa: SIM110 (the native `any` has already given up)
        if same_or_equal(item, wanted):
            return True
    return False


def count(items: Iterable[object], wanted: object) -> int:
    total = 0
    for item in items:
        if same_or_equal(item, wanted):
            total += 1
    return total


def index(items: Sequence[object], wanted: object, low: int, high: int) -> int:
    for at in range(low, high):
        if at < len(items) and same_or_equal(items[at], wanted):
            return at
    raise ValueError(f"x is not in {type(items).__name__}")


def _first_difference(left: Sequence[object], right: Sequence[object]) -> int:
    at = 0
    while at < len(left) and at < len(right) and same_or_equal(left[at], right[at]):
        at += 1
    return at


def equal(left: Sequence[object], right: Sequence[object]) -> bool:
    if isinstance(left, list) and len(left) != len(right):
        return False
    return _first_difference(left, right) == len(left) == len(right)


def not_equal(left: Sequence[object], right: Sequence[object]) -> bool:
    return not equal(left, right)


def _order(left: Sequence[Any], right: Sequence[Any], holds: Callable[[Any, Any], Any]) -> Any:
    at = _first_difference(left, right)
    if at < len(left) and at < len(right):
        return holds(left[at], right[at])
    return holds(len(left), len(right))


def less(left: Sequence[Any], right: Sequence[Any]) -> Any:
    return _order(left, right, lambda a, b: a < b)


def less_equal(left: Sequence[Any], right: Sequence[Any]) -> Any:
    return _order(left, right, lambda a, b: a <= b)


def greater(left: Sequence[Any], right: Sequence[Any]) -> Any:
    return _order(left, right, lambda a, b: a > b)


def greater_equal(left: Sequence[Any], right: Sequence[Any]) -> Any:
    return _order(left, right, lambda a, b: a >= b)


def extended(items: list[Any], more: Iterable[Any]) -> list[Any]:
    items.extend(more)
    return items


def assign_slice(items: list[Any], bounds: slice, given: Iterable[Any]) -> None:
    items[bounds] = listed(given)


def assign_each(items: list[Any], bounds: slice, given: list[Any]) -> None:
    """To an extended slice of the same size."""
    for at, place in enumerate(range(len(items))[bounds]):
        items[place] = given[at]


def unpack(iterable: Iterable[object], count: int) -> tuple[object, ...]:
    items: list[object] = []
    for item in iterable:
        if len(items) == count:
            raise ValueError(f"too many values to unpack (expected {count})")
        items.append(item)
    if len(items) < count:
        raise ValueError(f"not enough values to unpack (expected {count}, got {len(items)})")
    return tuple(items)
