"""`collections.defaultdict`."""

from __future__ import annotations

from _native import enter_repr, leave_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class defaultdict(dict):  # type: ignore[type-arg]
    __module__ = "collections"
    __unmodelled__ = ()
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

    def __reduce__(self) -> Any:
        arguments = () if self.default_factory is None else (self.default_factory,)
        return type(self), arguments, None, None, iter(self.items())

    def __or__(self, other: Any, /) -> Any:
        return self.__joined(self, other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any, /) -> Any:
        return self.__joined(other, self) if isinstance(other, dict) else NotImplemented

    def __joined(self, left: Any, right: Any) -> Any:
        result = type(self)(self.default_factory, left)
        dict.update(result, right)
        return result

    def __repr__(self) -> str:
        factory = "..."
        if enter_repr(self):  # the factory may be one of its own methods
            try:
                factory = repr(self.default_factory)
            finally:
                leave_repr()
        return f"{type(self).__name__}({factory}, {dict.__repr__(self)})"
