"""`collections.OrderedDict`."""

from __future__ import annotations

from _native import enter_repr, leave_repr, ordered_view, table_move_to_end, table_pop
from methods.dict import offers
from runtime.versions import ORDERED_DICTS_PRINT_AS_DICTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_MISSING: Any = object()


class OrderedDict(dict):  # type: ignore[type-arg]
    """Unlike a dict, it calls the `__setitem__` and `__getitem__` of a subclass."""

    __module__ = "collections"
    __unmodelled__ = ()

    def update(self, source: Any = (), /, **keywords: Any) -> None:
        if offers(source, "keys"):
            source = [(key, source[key]) for key in list(source.keys())]
        elif offers(source, "items"):
            source = source.items()
        for key, value in source:
            self[key] = value
        for key, value in keywords.items():
            self[key] = value

    __init__ = update

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Any:
        result = cls()
        for key in iterable:
            result[key] = value
        return result

    def keys(self) -> Any:
        return ordered_view(dict.keys(self))

    def values(self) -> Any:
        return ordered_view(dict.values(self))

    def items(self) -> Any:
        return ordered_view(dict.items(self))

    def __iter__(self) -> Any:
        return iter(OrderedDict.keys(self))

    def __reversed__(self) -> Any:
        return reversed(OrderedDict.keys(self))

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def pop(self, key: Any, default: Any = _MISSING) -> Any:
        return dict.pop(self, key) if default is _MISSING else dict.pop(self, key, default)

    def popitem(self, last: Any = True) -> tuple[Any, Any]:
        if not dict.__len__(self):
            raise KeyError("dictionary is empty")
        return table_pop(self, bool(last))

    def move_to_end(self, key: Any, last: Any = True) -> None:
        table_move_to_end(self, key)
        if not last:
            *others, moved = dict.items(self)
            dict.clear(self)
            dict.update(self, [moved, *others])

    def copy(self) -> Any:
        result = type(self)()
        for key in self:
            result[key] = self[key]
        return result

    def __eq__(self, other: object, /) -> Any:
        is_equal = dict.__eq__(self, other)
        if not isinstance(other, OrderedDict):
            return is_equal
        return is_equal and list(self) == list(other)

    def __ne__(self, other: object, /) -> Any:
        is_equal = OrderedDict.__eq__(self, other)
        return is_equal if is_equal is NotImplemented else not is_equal

    def __or__(self, other: Any, /) -> Any:
        return type(self)(self).__ior__(other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any, /) -> Any:
        return type(self)(other).__ior__(self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any, /) -> Any:
        OrderedDict.update(self, other)
        return self

    def __reduce__(self) -> Any:
        return type(self), (), self.__getstate__(), None, iter(self.items())

    def __repr__(self) -> str:
        if not enter_repr(self):
            return "..."
        try:
            shown = dict(self) if ORDERED_DICTS_PRINT_AS_DICTS else list(self.items())
            return f"{type(self).__name__}({repr(shown) if self else ''})"
        finally:
            leave_repr()
