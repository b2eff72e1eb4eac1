"""`collections.defaultdict` and `collections.OrderedDict`."""

from __future__ import annotations

from _native import enter_repr, identity, leave_repr, table_move_to_end, table_pop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_MISSING: Any = object()


class defaultdict(dict):  # type: ignore[type-arg]
    __module__ = "collections"
    __unmodelled__ = ("__reduce__", "__sizeof__")
    __slots__ = ("default_factory",)

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        self = dict.__new__(cls)
        self.default_factory = None  # a subclass need not call `__init__`
        return self

    def __init__(self, default_factory: Any = None, /, *source: Any, **keywords: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        dict.update(self, *source, **keywords)

    def __missing__(self, key: Any, /) -> Any:
        factory = self.default_factory
        if factory is None:
            raise KeyError(key)
        self[key] = value = factory()
        return value

    def copy(self) -> Any:
        return type(self)(self.default_factory, self)

    __copy__ = copy

    def __deepcopy__(self, memo: dict[Any, Any]) -> Any:
        from copy import deepcopy

        twin = memo[identity(self)] = type(self)(deepcopy(self.default_factory, memo))
        for key, value in self.items():
            twin[deepcopy(key, memo)] = deepcopy(value, memo)
        return twin

    def __or__(self, other: Any, /) -> Any:
        return self._joined(self, other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any, /) -> Any:
        return self._joined(other, self) if isinstance(other, dict) else NotImplemented

    def _joined(self, left: Any, right: Any) -> Any:
        result = type(self)(self.default_factory, left)
        dict.update(result, right)
        return result

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"


class OrderedDict(dict):  # type: ignore[type-arg]
    """Unlike a dict, it calls the `__setitem__` and `__getitem__` of a subclass."""

    __module__ = "collections"
    __unmodelled__ = ("__reduce__", "__sizeof__")

    def update(self, source: Any = (), /, **keywords: Any) -> None:  # type: ignore[override]
        if hasattr(source, "keys"):
            source = [(key, source[key]) for key in list(source.keys())]
        elif hasattr(source, "items"):
            source = source.items()
        for key, value in source:
            self[key] = value
        for key, value in keywords.items():
            self[key] = value

    __init__ = update

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Any:  # type: ignore[override]
        result = cls()
        for key in iterable:
            result[key] = value
        return result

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

    def __repr__(self) -> str:
        if not enter_repr(self):
            return "..."
        try:
            return f"{type(self).__name__}({repr(list(self.items())) if self else ''})"
        finally:
            leave_repr()
