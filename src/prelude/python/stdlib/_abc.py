"""What `abc.ABCMeta` rests on.

It keeps no cache, since a test that wrote to the heap could not be part of a formula. Instead each
class knows from the start what its subclasses would add to the answer.
"""

from __future__ import annotations

from _native import (
    apparent_class,
    definition,
    get_own,
    identity,
    is_stand_in,
    is_unknown,
    namespace_copy,
    overrides,
    set_own,
    table_keys,
    unsupported,
)
from runtime.patterns import FLAG, MAPPING, SEQUENCE, flag_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The classes registered with it or with a subclass of it.
_REGISTERED = "__everypath_registered__"
# Its subclasses that have their own way to accept a class.
_ADOPTERS = "__everypath_adopters__"

__everypath_complete__ = True

_registrations = 0


class _abc_data:
    __slots__ = ()
    __unmodelled__ = ()


def get_cache_token() -> int:
    return _registrations


def _is_abstract(value: object) -> bool:
    return not is_unknown(value) and bool(getattr(value, "__isabstractmethod__", False))


def _abstract_ancestors(cls: type) -> list[type]:
    return [each for each in cls.__mro__ if get_own(each, _REGISTERED) is not None]


def _has_standard_tests(cls: type) -> bool:
    """Whether it rejects no subclass, and accepts only what its ancestors accept too."""
    if definition(type(cls), "__subclasscheck__").__module__ != "abc":
        return False
    if not overrides(cls, "__subclasshook__"):
        return True
    hook = definition(cls, "__subclasshook__")
    return type(hook) is classmethod and hook.__module__ in ("collections.abc", "_collections_abc")


def _abc_init(cls: Any, /) -> None:
    names = [name for name, value in namespace_copy(cls).items() if _is_abstract(value)]
    for base in cls.__bases__:
        for name in table_keys(frozenset(get_own(base, "__abstractmethods__", ()))):
            if not is_unknown(definition(cls, name)) and _is_abstract(getattr(cls, name, None)):
                names.append(name)
    flags = get_own(cls, "__abc_tpflags__")
    if type(flags) is int:
        if flags & SEQUENCE and flags & MAPPING:
            raise TypeError(
                "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING"
            )
        set_own(cls, FLAG, flags & (SEQUENCE | MAPPING))
    if flags is not None:
        set_own(cls, "__abc_tpflags__")
    if overrides(cls, "__subclasses__"):
        unsupported("an abstract class with its own __subclasses__ is not modelled")
    if not _has_standard_tests(cls):
        for ancestor in _abstract_ancestors(cls):
            set_own(ancestor, _ADOPTERS, (*get_own(ancestor, _ADOPTERS), cls))
    set_own(cls, "__abstractmethods__", frozenset(names))
    set_own(cls, "_abc_impl", _abc_data())
    set_own(cls, _REGISTERED, ())
    set_own(cls, _ADOPTERS, ())


def _abc_register(cls: Any, subclass: Any, /) -> Any:
    global _registrations
    if is_unknown(subclass):  # no test on it or on its instances gets an answer
        return subclass
    if not isinstance(subclass, type):
        raise TypeError("Can only register classes")
    if issubclass(subclass, cls):
        return subclass
    if issubclass(cls, subclass):
        raise RuntimeError("Refusing to create an inheritance cycle")
    for ancestor in _abstract_ancestors(cls):
        set_own(ancestor, _REGISTERED, (*get_own(ancestor, _REGISTERED), subclass))
    # The classes that CPython writes in C have their flags from the start.
    if flag_of(cls) and identity(subclass) is not None and not is_stand_in(subclass):
        set_own(subclass, FLAG, flag_of(cls))
    _registrations += 1
    return subclass


def _abc_instancecheck(cls: Any, instance: object, /) -> Any:
    kind = apparent_class(instance)
    if overrides(kind, "__class__"):
        claimed = instance.__class__
        if claimed is not kind and cls.__subclasscheck__(claimed):
            return True
    return cls.__subclasscheck__(kind)


def _abc_subclasscheck(cls: Any, subclass: Any, /) -> bool:
    if not isinstance(subclass, type):
        raise TypeError("issubclass() arg 1 must be a class")
    verdict = cls.__subclasshook__(subclass)
    if verdict is True or verdict is False:
        return verdict
    if verdict is not NotImplemented:
        raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
    return (
        type.__subclasscheck__(cls, subclass)
        or issubclass(subclass, get_own(cls, _REGISTERED, ()))
        or issubclass(subclass, get_own(cls, _ADOPTERS, ()))
    )


def _reset_caches(cls: type, /) -> None:
    """There are none."""


def _reset_registry(cls: type, /) -> None:
    unsupported("clearing the registry of an abstract class is not modelled")


def _get_dump(cls: type, /) -> None:
    unsupported("the caches of an abstract class are not modelled")
