"""Abstract base classes."""

from __future__ import annotations

from _native import (
    apparent_class,
    definition,
    is_stand_in,
    overrides,
    own_attributes,
    recall,
    remember,
    set_own,
    unsupported,
)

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


def _adopters() -> Any:
    """The `__mro__` of each class of the program that may have virtual subclasses."""
    return recall("abc.adopters") or ()


def _note_adopter(cls: type) -> None:
    remember("abc.adopters", (*_adopters(), cls.__mro__))


def _refuse_adopted(cls: type, subclass: type) -> None:
    """CPython asks the subclasses of `cls` too, unless it has cached an answer or freed them."""
    for adopter, *ancestors in _adopters():
        if any([each is cls for each in ancestors]) and issubclass(subclass, adopter):
            unsupported(f"a virtual subclass of a subclass of {cls.__name__} is not modelled")


def _has_own_hook(cls: type) -> bool:
    hook = definition(cls, "__subclasshook__")
    return overrides(cls, "__subclasshook__") and hook is not definition(cls, "__everypath_hook__")


class ABCMeta(type):
    __unmodelled__ = ()

    def __new__(mcls, name: str, bases: Any, namespace: Any, /, **keywords: Any) -> Any:
        cls = super().__new__(mcls, name, bases, namespace, **keywords)
        _find_abstract_methods(cls)
        if _has_own_hook(cls):
            _note_adopter(cls)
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
        if not is_stand_in(cls):
            _note_adopter(cls)
        return subclass

    def __instancecheck__(cls, instance: object) -> bool:
        kind = apparent_class(instance)
        claims_to_be = overrides(kind, "__class__") and issubclass(instance.__class__, cls)
        return claims_to_be or issubclass(kind, cls)

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        verdict: Any = cls.__subclasshook__(subclass)
        if verdict is not NotImplemented:
            return bool(verdict)
        if cls in subclass.__mro__ or issubclass(subclass, _registry(cls)):
            return True
        _refuse_adopted(cls, subclass)
        return False


def _registry(cls: type) -> Any:
    return own_attributes(cls).get("__everypath_registry__", ())


class ABC(metaclass=ABCMeta):
    __slots__ = ()
    __unmodelled__ = ()
