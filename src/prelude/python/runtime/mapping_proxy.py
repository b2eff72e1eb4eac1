"""`types.MappingProxyType`, which is also the type of a class's `__dict__`."""

from __future__ import annotations

from _native import alias, definition, type_name
from runtime.patterns import MAPPING
from runtime.versions import MAPPING_PROXIES_HASH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class mappingproxy:
    __module__ = "builtins"
    __slots__ = ("__everypath_mapping__",)
    __everypath_pattern_flag__ = MAPPING
    __unmodelled__ = ()

    def __init__(self, mapping: Any) -> None:
        if definition(type(mapping), "__getitem__") is None or isinstance(mapping, (list, tuple)):
            raise TypeError(f"mappingproxy() argument must be a mapping, not {type_name(mapping)}")
        self.__everypath_mapping__ = mapping

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'mappingproxy' is not an acceptable base type")

    def __class_getitem__(cls, key: object) -> Any:
        return alias(cls, key)

    def __getitem__(self, key: object) -> Any:
        return self.__everypath_mapping__[key]

    def __contains__(self, key: object) -> bool:
        return key in self.__everypath_mapping__

    def __len__(self) -> int:
        return len(self.__everypath_mapping__)

    def __iter__(self) -> Any:
        return iter(self.__everypath_mapping__)

    def __reversed__(self) -> Any:
        return self.__everypath_mapping__.__reversed__()

    def get(self, key: object, default: object = None, /) -> Any:
        return self.__everypath_mapping__.get(key, default)

    def keys(self) -> Any:
        return self.__everypath_mapping__.keys()

    def values(self) -> Any:
        return self.__everypath_mapping__.values()

    def items(self) -> Any:
        return self.__everypath_mapping__.items()

    def copy(self) -> Any:
        return self.__everypath_mapping__.copy()

    def __eq__(self, other: object) -> Any:
        return self.__everypath_mapping__ == other

    def __ne__(self, other: object) -> Any:
        return self.__everypath_mapping__ != other

    def __or__(self, other: Any) -> Any:
        plain = other.__everypath_mapping__ if type(other) is mappingproxy else other
        return self.__everypath_mapping__ | plain

    def __ror__(self, other: Any) -> Any:
        return other | self.__everypath_mapping__

    def __ior__(self, other: Any) -> Any:
        raise TypeError("'|=' is not supported by mappingproxy; use '|' instead")

    def __repr__(self) -> str:
        return f"mappingproxy({self.__everypath_mapping__!r})"

    def __str__(self) -> str:
        return str(self.__everypath_mapping__)

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError("cannot pickle 'mappingproxy' object")

    if MAPPING_PROXIES_HASH:

        def __hash__(self) -> int:
            return hash(self.__everypath_mapping__)
