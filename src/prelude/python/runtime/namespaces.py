"""What `vars` and `__dict__` give: a live view of the attributes that an object holds itself."""

from __future__ import annotations

from _native import (
    get_own,
    is_model,
    namespace_copy,
    namespace_get,
    namespace_set,
    namespace_size,
    type_name,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MISSING: Any = object()


def _walk(namespace: Namespace, names: list[str], part: str) -> Iterator[Any]:
    """The "keys", "values" or "items" of a namespace that had these names when it was asked."""
    holder = namespace.__everypath_holder__
    if _is_builtins(holder):
        yield from getattr(namespace.copy(), part)()
        return
    for at in range(len(names) + 1):
        if namespace_size(holder) != len(names):
            raise RuntimeError("dictionary changed size during iteration")
        if at == len(names):
            return
        name = names[at]
        value = namespace_get(holder, name, _MISSING)
        if value is _MISSING:
            unsupported("replacing keys during an iteration over them is not modelled")
        yield name if part == "keys" else value if part == "values" else (name, value)


def _is_builtins(holder: object) -> bool:
    is_module = type_name(holder) == "module"
    return is_module and is_model(holder) and get_own(holder, "__name__") == "builtins"


def _view(namespace: Namespace, part: str) -> Any:
    from runtime.namespace_views import VIEWS

    return VIEWS[part](namespace)


def _plain(operand: Any) -> Any:
    return operand.copy() if type(operand) is Namespace else operand


class Namespace:
    __slots__ = ("__everypath_holder__",)
    __unmodelled__ = ()
    __everypath_stands_for__ = dict
    __hash__ = None  # type: ignore[assignment]
    fromkeys = dict.fromkeys
    __everypath_walk__ = _walk

    def __init__(self, holder: object) -> None:
        self.__everypath_holder__ = holder

    def copy(self) -> dict[str, Any]:
        if _is_builtins(self.__everypath_holder__):
            from runtime.built_in_names import entries_of

            return entries_of(self.__everypath_holder__)
        return namespace_copy(self.__everypath_holder__)

    def __getitem__(self, name: str) -> Any:
        holder = self.__everypath_holder__
        if _is_builtins(holder):
            from runtime.built_in_names import entry_of

            return entry_of(holder, name)
        value = namespace_get(holder, name, _MISSING)
        if value is _MISSING:
            raise KeyError(name)
        return value

    def get(self, name: str, default: object = None, /) -> Any:
        return namespace_get(self.__everypath_holder__, name, default)

    def __contains__(self, name: object) -> bool:
        return namespace_get(self.__everypath_holder__, name, _MISSING) is not _MISSING

    def __len__(self) -> int:
        holder = self.__everypath_holder__
        return len(self.copy()) if _is_builtins(holder) else namespace_size(holder)

    def __iter__(self) -> Iterator[Any]:
        return _walk(self, list(self.copy()), "keys")

    def __reversed__(self) -> Any:
        return self.copy().__reversed__()

    def keys(self) -> Any:
        return _view(self, "keys")

    def values(self) -> Any:
        return _view(self, "values")

    def items(self) -> Any:
        return _view(self, "items")

    def __eq__(self, other: object) -> Any:
        return self.copy() == _plain(other)

    def __ne__(self, other: object) -> Any:
        return self.copy() != _plain(other)

    def __or__(self, other: Any) -> Any:
        return self.copy() | _plain(other)

    def __ror__(self, other: Any) -> Any:
        return other | self.copy()

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __repr__(self) -> str:
        return repr(self.copy())

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.copy().__reduce_ex__(protocol)

    def __setitem__(self, name: str, value: object) -> None:
        namespace_set(self.__everypath_holder__, name, value)

    def __delitem__(self, name: str) -> None:
        self.pop(name)

    def pop(self, name: str, default: object = _MISSING, /) -> Any:
        if name not in self and default is not _MISSING:
            return default
        value = self[name]
        namespace_set(self.__everypath_holder__, name)
        return value

    def popitem(self) -> tuple[str, Any]:
        name, value = self.copy().popitem()
        namespace_set(self.__everypath_holder__, name)
        return name, value

    def clear(self) -> None:
        for name in self.copy():
            namespace_set(self.__everypath_holder__, name)

    def setdefault(self, name: str, default: object = None, /) -> Any:
        if name not in self:
            self[name] = default
        return self[name]

    def update(self, source: Any = (), /, **keywords: object) -> None:
        for name, value in dict(_plain(source), **keywords).items():
            namespace_set(self.__everypath_holder__, name, value)
