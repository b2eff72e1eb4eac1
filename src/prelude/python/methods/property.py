"""Methods of `property`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def construct(fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None) -> property:
    return property(fget, fset, fdel)


def __get__(self: property, instance: object, owner: object = None, /) -> Any:
    if instance is None:
        return self
    if self.fget is None:
        raise AttributeError("property has no getter")
    return self.fget(instance)


def __set__(self: property, instance: object, value: object, /) -> None:
    if self.fset is None:
        raise AttributeError("property has no setter")
    self.fset(instance, value)


def __delete__(self: property, instance: object, /) -> None:
    if self.fdel is None:
        raise AttributeError("property has no deleter")
    self.fdel(instance)
