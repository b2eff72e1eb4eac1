"""What `vars` and `__dict__` give."""

from __future__ import annotations

from _native import definition, own_attributes, set_own, slots, unsupported
from runtime.gaps import Gap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def namespace_of(holder: Any) -> Any:
    if isinstance(holder, type):
        return ClassNamespace(holder)
    return Namespace(holder)


def visible_attributes(holder: object) -> dict[str, Any]:
    """Without what CPython keeps elsewhere, or does not keep."""
    if definition(type(holder), "_member_map_") is not None:
        unsupported("the __dict__ of an enum's member is not modelled")
    hidden = slots(type(holder))
    if isinstance(holder, BaseException):
        hidden += ("args", "__cause__", "__context__", "__suppress_context__")
        hidden += ("value",) if isinstance(holder, StopIteration) else ()
        hidden += ("code",) if isinstance(holder, SystemExit) else ()
    return {
        name: value
        for name, value in own_attributes(holder).items()
        if name not in hidden and not name.startswith("__everypath_")
    }


def walk(namespace: ClassNamespace, names: list[str], part: str) -> Iterator[Any]:
    """The "keys", "values" or "items" of a namespace that had these names when it was asked."""
    for at in range(len(names) + 1):
        now = namespace.copy()
        if len(now) != len(names):
            raise RuntimeError("dictionary changed size during iteration")
        if at == len(names):
            return
        name = names[at]
        if name not in now:
            unsupported("replacing keys during an iteration over them is not modelled")
        yield name if part == "keys" else now[name] if part == "values" else (name, now[name])


def _unless_gap(value: Any) -> Any:
    return value.__get__(None) if type(value) is Gap else value


def _view(namespace: ClassNamespace, part: str) -> Any:
    from runtime.namespace_views import View

    return View(namespace, part)


class ClassNamespace:
    """A live view that cannot be written."""

    def __init__(self, holder: object) -> None:
        self._holder = holder

    def _content(self) -> Any:
        return visible_attributes(self._holder)

    def copy(self) -> Any:
        return self._content().copy()

    def __copy__(self) -> Any:
        raise TypeError("cannot pickle 'mappingproxy' object")

    def __deepcopy__(self, memo: dict[Any, Any]) -> Any:
        return self.__copy__()

    def __getitem__(self, name: str) -> Any:
        return _unless_gap(self._content()[name])

    def __contains__(self, name: object) -> bool:
        return name in self._content()

    def __iter__(self) -> Iterator[Any]:
        return walk(self, list(self._content()), "keys")

    def __reversed__(self) -> Any:
        return self._content().__reversed__()

    def __len__(self) -> int:
        return len(self._content())

    def __eq__(self, other: object) -> Any:
        return self._content() == other

    def __or__(self, other: Any) -> Any:
        return self._content() | other

    def __ror__(self, other: Any) -> Any:
        return other | self._content()

    def __ior__(self, other: Any) -> Any:
        raise TypeError("'|=' is not supported by mappingproxy; use '|' instead")

    def __repr__(self) -> str:
        return f"mappingproxy({self._content()!r})"

    def __str__(self) -> str:
        return str(self._content())

    def get(self, name: str, default: object = None, /) -> Any:
        return _unless_gap(self._content().get(name, default))

    def keys(self) -> Any:
        return _view(self, "keys")

    def values(self) -> Any:
        return _view(self, "values")

    def items(self) -> Any:
        return _view(self, "items")


class Namespace(ClassNamespace):
    """A live view that passes for a dict."""

    __class__: Any = dict
    __everypath_made_anew__ = True  # CPython keeps one for each object

    def __setitem__(self, name: str, value: object) -> None:
        if not isinstance(name, str):
            unsupported("an attribute whose name is no str is not modelled")
        set_own(self._holder, name, value)

    def __delitem__(self, name: str) -> None:
        self.pop(name)

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __repr__(self) -> str:
        return str(self)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: dict[Any, Any]) -> Any:
        from copy import deepcopy

        return deepcopy(self.copy(), memo)

    def pop(self, name: str, /, *default: object) -> Any:
        value = self.copy().pop(name, *default)
        if name in self:
            set_own(self._holder, name)
        return value

    def setdefault(self, name: str, default: object = None, /) -> Any:
        if name not in self:
            self[name] = default
        return self[name]

    def update(self, /, *others: Any, **keywords: object) -> None:
        sources = [
            each.copy() if issubclass(type(each), ClassNamespace) else each for each in others
        ]
        for name, value in dict(*sources, **keywords).items():
            self[name] = value
