"""Abstract base classes of containers."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod

from _native import alias, definition, is_stand_in, own_attributes, same_or_equal, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


__all__ = [
    "Callable",
    "Collection",
    "Container",
    "Generator",
    "Hashable",
    "ItemsView",
    "Iterable",
    "Iterator",
    "KeysView",
    "Mapping",
    "MutableMapping",
    "MutableSequence",
    "MutableSet",
    "Reversible",
    "Sequence",
    "Set",
    "Sized",
    "ValuesView",
]

_ABSENT = object()
_KEYS: type = type({}.keys())
_VALUES: type = type({}.values())
_ITEMS: type = type({}.items())


class _Interface(metaclass=ABCMeta):
    """A class that has all of `_methods_`, or that has a stand-in of `_stand_ins_` above it, counts
    as a subclass."""

    __slots__ = ()
    __unmodelled__ = ()

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if cls.__module__ == __name__:
            cls.__unmodelled__ = ()

    def __class_getitem__(cls, key: object) -> Any:
        return alias(cls, key)

    @classmethod
    def __subclasshook__(cls, subclass: type) -> Any:
        own = own_attributes(cls)
        if subclass in (_KEYS, _VALUES, _ITEMS) and cls is Hashable:
            return subclass is _VALUES
        methods = own.get("_methods_", ())
        if methods and all([definition(subclass, name) is not None for name in methods]):
            return True
        for ancestor in subclass.__mro__:
            if is_stand_in(ancestor) and ancestor.__name__ in own.get("_stand_ins_", ()):
                return True
        return NotImplemented

    __everypath_hook__ = __subclasshook__  # it takes in nothing for a class of the program


def _abstract() -> Any:
    return abstractmethod(lambda *arguments: unsupported("an abstract method is not modelled"))


class Hashable(_Interface):
    __slots__ = ()
    _methods_: tuple[str, ...] = ("__hash__",)
    __hash__ = _abstract()


class Callable(_Interface):
    __slots__ = ()
    _methods_: tuple[str, ...] = ("__call__",)
    __call__ = _abstract()


class Sized(_Interface):
    __slots__ = ()
    _methods_: tuple[str, ...] = ("__len__",)
    __len__ = _abstract()


class Container(_Interface):
    __slots__ = ()
    _methods_: tuple[str, ...] = ("__contains__",)
    __contains__ = _abstract()


class Iterable(_Interface):
    __slots__ = ()
    _methods_: tuple[str, ...] = ("__iter__",)
    __iter__ = _abstract()


class Iterator(Iterable):
    __slots__ = ()
    _methods_: tuple[str, ...] = ("__iter__", "__next__")
    __next__ = _abstract()

    def __iter__(self) -> Any:
        return self


class Generator(Iterator):
    __slots__ = ()
    _methods_: tuple[str, ...] = ("__iter__", "__next__", "send", "throw", "close")

    def __init_subclass__(cls) -> None:
        unsupported("a subclass of Generator is not modelled")


class Reversible(Iterable):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (tuple, str, bytes)
    _methods_: tuple[str, ...] = ("__iter__", "__reversed__")
    __reversed__ = _abstract()


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    _methods_: tuple[str, ...] = ("__len__", "__iter__", "__contains__")


class Sequence(Reversible, Collection):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (tuple, str, bytes, range, list)
    _stand_ins_ = ("deque",)
    __getitem__ = _abstract()

    def __iter__(self) -> Any:
        index = 0
        try:
            while True:
                yield self[index]
                index += 1
        except IndexError:
            return

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __reversed__(self) -> Any:
        for index in range(len(self) - 1, -1, -1):
            yield self[index]

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        at = max(len(self) + start, 0) if start < 0 else start
        if stop is not None and stop < 0:
            stop += len(self)
        while stop is None or at < stop:
            try:
                item = self[at]
            except IndexError:
                break
            if value in (item,):
                return at
            at += 1
        raise ValueError

    def count(self, value: object) -> int:
        return list(self).count(value)


class MutableSequence(Sequence):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (list,)
    _stand_ins_ = ("deque",)
    __setitem__, __delitem__, insert = _abstract(), _abstract(), _abstract()

    def append(self, value: object) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: object) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        last = len(self) - 1
        for at in range(len(self) // 2):
            self[at], self[last - at] = self[last - at], self[at]

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self


class Set(Collection):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (frozenset, set, _KEYS, _ITEMS)

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            unsupported("a subclass of collections.abc.Set is not modelled")
        super().__init_subclass__()


class MutableSet(Set):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (set,)


class _View(Collection):
    __slots__ = ("_mapping",)

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __contains__(self, item: object) -> bool:
        return item in iter(self)


class _SetView(_View, Set):
    __slots__ = ()

    def _refuse(self, other: object) -> Any:
        unsupported("set operations on the views of a Mapping are not modelled")

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = isdisjoint = _refuse
    __and__ = __or__ = __sub__ = __xor__ = __rand__ = __ror__ = __rsub__ = __rxor__ = _refuse


class KeysView(_SetView):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (_KEYS,)

    def __iter__(self) -> Any:
        yield from self._mapping

    def __contains__(self, key: object) -> bool:
        return key in self._mapping


class ItemsView(_SetView):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (_ITEMS,)

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield key, self._mapping[key]

    def __contains__(self, item: Any) -> bool:
        key, value = item
        try:
            found = self._mapping[key]
        except KeyError:
            return False
        return bool(same_or_equal(found, value))


class ValuesView(_View):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (_VALUES,)

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield self._mapping[key]


class Mapping(Collection):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (dict,)
    _stand_ins_: tuple[str, ...] = ("ChainMap", "mappingproxy")
    __getitem__ = _abstract()
    __reversed__ = None

    def get(self, key: object, default: object = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: object) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True

    def keys(self) -> KeysView:
        return KeysView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Mapping):
            return NotImplemented
        return dict(self.items()) == dict(other.items())


class MutableMapping(Mapping):
    __slots__ = ()
    __everypath_registry__: tuple[type, ...] = (dict,)
    _stand_ins_ = ("ChainMap",)
    __setitem__, __delitem__ = _abstract(), _abstract()

    def pop(self, key: object, default: object = _ABSENT) -> Any:
        try:
            value = self[key]
        except KeyError:
            if default is _ABSENT:
                raise
            return default
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        for key in self:
            value = self[key]
            del self[key]
            return key, value
        raise KeyError

    def clear(self) -> None:
        while len(self):
            self.popitem()

    def update(self, other: Any = (), /, **keywords: object) -> None:
        if hasattr(other, "keys"):
            other = ((key, mapping[key]) for mapping in (other,) for key in mapping.keys())  # noqa: SIM118
        for pairs in (other, keywords.items()):
            for key, value in pairs:
                self[key] = value

    def setdefault(self, key: object, default: object = None) -> Any:
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default
