"""Whether two values would print alike: unlike `==`, it tells 1 from True and 0.0 from -0.0.

The values may come from two imports of one module, so classes are matched by name.
"""

from __future__ import annotations

from _native import (
    definition,
    is_stand_in,
    may_hold_objects,
    overrides,
    own_attributes,
    payload,
    sign_bit,
    table_keys,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEEPEST = 40


def all_alike(pairs: tuple[tuple[Any, Any], ...]) -> bool:
    for left, right in pairs:  # noqa: SIM110 (`all` would try to make one formula of it)
        if not alike(left, right):
            return False
    return True


def alike(left: Any, right: Any, depth: int = 0) -> bool:
    kind = type(left)
    if kind in (int, bool, str, bytes) or left is None or left is NotImplemented:
        return type(right) is kind and bool(left == right)
    if kind.__qualname__ != type(right).__qualname__:
        return False
    if kind is float:
        if left != left:
            return bool(right != right)
        return bool(left == right) and sign_bit(left) == sign_bit(right)
    if kind is complex:
        return alike(left.real, right.real) and alike(left.imag, right.imag)
    if kind is bytearray or kind is memoryview:
        return bytes(left) == bytes(right)
    if depth > _DEEPEST:
        unsupported("comparing values that hold themselves is not modelled")
    if kind in (list, tuple):
        return len(left) == len(right) and all(
            alike(left[at], right[at], depth + 1) for at in range(len(left))
        )
    if kind is dict:
        return len(left) == len(right) and alike(list(left.items()), list(right.items()), depth + 1)
    if kind in (set, frozenset):
        return _sets_alike(left, right, depth + 1)
    if kind in (range, slice):
        return alike((left.start, left.stop, left.step), (right.start, right.stop, right.step))
    return _objects_alike(left, right, depth + 1)


class History:
    """The states through which an item goes once a generator has yielded it."""

    def __init__(self, item: object, position: int) -> None:
        from copy import deepcopy

        self._copy = deepcopy
        self._item = item
        self._states = [deepcopy(item)]
        self.position = position

    def update(self, when: str) -> None:
        last = self._states[-1]
        if last is not self._item and not alike(last, self._item):
            self._states += [f"which {when} is", self._copy(self._item)]

    def told(self) -> object:
        return self._item if len(self._states) == 1 else tuple(self._states)


def _are_alike_if_equal(items: Any) -> bool:
    return all(type(item) in (int, str, bytes) for item in items)


def _sets_alike(left: Any, right: Any, depth: int) -> bool:
    if not may_hold_objects(left) and _are_alike_if_equal(left) and _are_alike_if_equal(right):
        return bool(left == right)
    items, others = table_keys(left), table_keys(right)
    if _are_alike_if_equal(items + others):
        return bool(left == right)
    return len(items) == len(others) and all(
        any(alike(item, other, depth) for other in others) for item in items
    )


def _objects_alike(left: Any, right: Any, depth: int) -> bool:
    kind = type(left)
    if isinstance(left, type):
        return bool(left.__qualname__ == right.__qualname__)
    if definition(kind, "__everypath_is_collaborator__"):
        return True  # `diff` never calls two functions equivalent that use one
    if kind.__name__ in ("dict_keys", "dict_values", "dict_items"):
        return alike(list(left), list(right), depth)
    if definition(kind, "_member_map_") is not None:
        return alike((left._name_, left._value_), (right._name_, right._value_), depth)
    has_payload = type(payload(left)) is not kind
    if has_payload and not alike(payload(left), payload(right), depth):
        return False
    is_users = overrides(kind, "__module__") and not is_stand_in(kind)
    if has_payload or is_users or isinstance(left, BaseException):
        return _attributes_alike(own_attributes(left), own_attributes(right), depth)
    if overrides(kind, "__len__") and overrides(kind, "__repr__"):
        return repr(left) == repr(right)
    unsupported(f"comparing two values of type {kind.__name__} is not modelled")


def _attributes_alike(left: dict[str, Any], right: dict[str, Any], depth: int) -> bool:
    for history in ("__everypath_context__", "__everypath_traceback__"):
        left.pop(history, None)
        right.pop(history, None)
    if len(left) != len(right):
        return False
    for name, value in left.items():
        if name not in right or not alike(value, right[name], depth):
            return False
    return True
