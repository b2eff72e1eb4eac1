"""Abstract base classes."""

from __future__ import annotations

from _native import definition, is_stand_in, overrides, own_attributes, set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


def _is_abstract(value: Any) -> bool:
    if isinstance(value, property):
        return _is_abstract(value.fget) or _is_abstract(value.fset) or _is_abstract(value.fdel)
    if isinstance(value, (classmethod, staticmethod)):
        return _is_abstract(value.__func__)
    return bool(own_attributes(value).get("__isabstractmethod__"))


def update_abstractmethods(cls: Any) -> Any:
    if "__abstractmethods__" in own_attributes(cls):
        _find_abstract_methods(cls)
    return cls


def _find_abstract_methods(cls: Any) -> None:
    names = [name for name, value in own_attributes(cls).items() if _is_abstract(value)]
    for base in cls.__bases__:
        inherited = own_attributes(base).get("__everypath_abstract__", ())
        names += [name for name in inherited if _is_abstract(definition(cls, name))]
    # A set has no order to rely on, so subclasses read the tuple.
    set_own(cls, "__everypath_abstract__", tuple(names))
    set_own(cls, "__abstractmethods__", frozenset(names))


class ABCMeta(type):
    __unmodelled__ = ()

    def __new__(mcls, name: str, bases: Any, namespace: Any, /, **keywords: Any) -> Any:
        cls = super().__new__(mcls, name, bases, namespace, **keywords)
        _find_abstract_methods(cls)
        return cls

    def register(cls, subclass: Any) -> Any:
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if issubclass(subclass, cls):
            return subclass
        if issubclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        for ancestor in cls.__mro__:
            if ancestor is cls or (isinstance(ancestor, ABCMeta) and not is_stand_in(ancestor)):
                set_own(ancestor, "__everypath_registry__", (*_registry(ancestor), subclass))
        return subclass

    def __instancecheck__(cls, instance: object) -> bool:
        kind = type(instance)
        claims_to_be = overrides(kind, "__class__") and issubclass(instance.__class__, cls)
        return claims_to_be or issubclass(kind, cls)

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        verdict: Any = cls.__subclasshook__(subclass)
        if verdict is not NotImplemented:
            return bool(verdict)
        return cls in subclass.__mro__ or issubclass(subclass, _registry(cls))


def _registry(cls: type) -> Any:
    return own_attributes(cls).get("__everypath_registry__", ())


class ABC(metaclass=ABCMeta):
    __slots__ = ()
    __unmodelled__ = ()
