"""The class `frozendict`."""

from __future__ import annotations

from _native import alias, make_instance
from runtime.patterns import MAPPING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _holding(entries: dict[Any, Any], cls: Any = None) -> Any:
    frozen = make_instance(frozendict if cls is None else cls)
    object.__setattr__(frozen, "__everypath_entries__", entries)
    return frozen


def _entries_of(mapping: object) -> dict[Any, Any] | None:
    if isinstance(mapping, frozendict):
        return mapping.__everypath_entries__
    return dict.copy(mapping) if isinstance(mapping, dict) else None


class frozendict:
    __module__ = "builtins"
    __slots__ = ("__everypath_entries__",)
    __everypath_pattern_flag__ = MAPPING
    __unmodelled__ = ()
    __everypath_entries__: dict[Any, Any]

    def __new__(cls, /, *sources: Any, **keywords: Any) -> Any:
        if cls is frozendict and len(sources) == 1 and type(sources[0]) is cls and not keywords:
            return sources[0]
        return _holding(dict(*sources, **keywords), cls)

    def __class_getitem__(cls, arguments: object) -> Any:
        return alias(cls, arguments)

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None, /) -> Any:
        return cls(_holding(dict.fromkeys(iterable, value)))

    def __len__(self) -> int:
        return len(self.__everypath_entries__)

    def __iter__(self) -> Any:
        return iter(self.__everypath_entries__)

    def __reversed__(self) -> Any:
        return reversed(self.__everypath_entries__)

    def __contains__(self, key: object, /) -> bool:
        return key in self.__everypath_entries__

    def __getitem__(self, key: object, /) -> Any:
        if hasattr(type(self), "__missing__") and key not in self.__everypath_entries__:
            return type(self).__missing__(self, key)  # type: ignore[attr-defined]
        return self.__everypath_entries__[key]

    def get(self, key: object, default: object = None, /) -> Any:
        return self.__everypath_entries__.get(key, default)

    def keys(self) -> Any:
        return self.__everypath_entries__.keys()

    def values(self) -> Any:
        return self.__everypath_entries__.values()

    def items(self) -> Any:
        return self.__everypath_entries__.items()

    def copy(self) -> Any:
        return self if type(self) is frozendict else _holding(self.__everypath_entries__)

    def __or__(self, other: object, /) -> Any:
        entries = _entries_of(other)
        return NotImplemented if entries is None else _holding(self.__everypath_entries__ | entries)

    def __ror__(self, other: object, /) -> Any:
        entries = _entries_of(other)
        if entries is None:
            return NotImplemented
        joined = entries | self.__everypath_entries__
        return joined if isinstance(other, dict) else _holding(joined)

    def __eq__(self, other: object, /) -> Any:
        entries = _entries_of(other)
        return NotImplemented if entries is None else self.__everypath_entries__ == entries

    def __hash__(self) -> int:
        return hash(frozenset(self.__everypath_entries__.items()))

    def __getnewargs__(self) -> tuple[dict[Any, Any]]:
        return (self.__everypath_entries__.copy(),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__everypath_entries__ or ''})"
